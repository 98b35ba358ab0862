// Trigonometry in degrees. Each result is scaled by that of a round angle, so that sind(30) is exactly 0.5.
#pragma once

namespace colonnade::pg {

inline constexpr double kRadiansPerDegree = 0.0174532925199432957692;

double SinOfDegrees(double angle);
double CosOfDegrees(double angle);
double TanOfDegrees(double angle);
double CotOfDegrees(double angle);
double AsinInDegrees(double x);
double AcosInDegrees(double x);
double ArctangentToDegrees(double radians);

}  // namespace colonnade::pg
