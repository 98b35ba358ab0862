#include "functions/numbers/degrees.h"

#include <cmath>

namespace colonnade::pg {
namespace {

// The compiler's own sine of a constant may differ from the library's in the last bit.
double AtRunTime(double x) {
  volatile double held = x;
  return held;
}

double Sin(double angle) { return std::sin(AtRunTime(angle) * kRadiansPerDegree); }
double Versine(double angle) { return 1 - std::cos(AtRunTime(angle) * kRadiansPerDegree); }
double SinUpTo30(double angle) { return Sin(angle) / Sin(30) / 2; }
double CosUpTo60(double angle) { return 1 - Versine(angle) / Versine(60) / 2; }

// An angle as one of the first quadrant, with the signs of its sine and cosine.
struct Folded {
  double angle;
  int sin_sign = 1, cos_sign = 1;

  explicit Folded(double degrees) : angle(std::fmod(degrees, 360)) {
    if (angle < 0) angle = -angle, sin_sign = -sin_sign;
    if (angle > 180) angle = 360 - angle, sin_sign = -sin_sign;
    if (angle > 90) angle = 180 - angle, cos_sign = -1;
  }
  double sin() const { return sin_sign * (angle <= 30 ? SinUpTo30(angle) : CosUpTo60(90 - angle)); }
  double cos() const { return cos_sign * (angle <= 60 ? CosUpTo60(angle) : SinUpTo30(90 - angle)); }
  double tan() const { return sin() / cos(); }
  double cot() const { return cos() / sin(); }
};

double WithoutNegativeZero(double x) { return x == 0 ? 0 : x; }

double AsinUpToHalf(double x) { return AtRunTime(std::asin(x) / std::asin(AtRunTime(0.5)) * 30); }
double AcosFromHalf(double x) { return AtRunTime(std::acos(x) / std::acos(AtRunTime(0.5)) * 60); }

}  // namespace

double SinOfDegrees(double angle) { return Folded(angle).sin(); }
double CosOfDegrees(double angle) { return Folded(angle).cos(); }
double TanOfDegrees(double angle) { return WithoutNegativeZero(Folded(angle).tan() / Folded(45).tan()); }
double CotOfDegrees(double angle) { return WithoutNegativeZero(Folded(angle).cot() / Folded(45).cot()); }

double AsinInDegrees(double x) {
  if (x < 0) return -AsinInDegrees(-x);
  return x <= 0.5 ? AsinUpToHalf(x) : 90 - AcosFromHalf(x);
}

double AcosInDegrees(double x) {
  if (x < 0) return 90 + AsinInDegrees(-x);
  return x <= 0.5 ? 90 - AsinUpToHalf(x) : AcosFromHalf(x);
}

double ArctangentToDegrees(double radians) { return radians / std::atan(AtRunTime(1)) * 45; }

}  // namespace colonnade::pg
