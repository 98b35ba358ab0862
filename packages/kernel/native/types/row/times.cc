// Dates and times within a row, which holds their text. That of a `timestamptz` is in UTC.
#include "functions/readers.h"
#include "functions/time/arithmetic.h"
#include "functions/time/text.h"
#include "import/scalars.h"
#include "postgres/epoch.h"
#include "types/row/field_type.h"

namespace colonnade::pg::row {
namespace {

template <class T>
std::string SendMoment(T value) { return ToBigEndian(kernel::ToPostgresEpoch(value), sizeof(T)); }

template <class T>
int128 ReceiveMoment(Text binary) { return kernel::FromPostgresEpoch<T>(ReceiveInteger(binary, sizeof(T))); }

struct DateType : FieldType {
  std::string Read(Text text, const Zone &) const override { return DateText(ReadDate(text)); }
  std::string Receive(Text binary) const override {
    return DateText({kernel::ImportDate(ReceiveMoment<int32_t>(binary), kernel::kDay)});
  }
  std::string Send(Text stored) const override { return SendMoment(ReadDate(stored).days); }
  std::string Key(Text stored) const override { return ToOrdered(ReadDate(stored).days, 4); }
};

struct TimeOfDayType : FieldType {
  explicit TimeOfDayType(int precision) : precision(precision) {}
  const int precision;

  std::string Stored(int64_t micros) const { return TimeText({RoundSeconds(micros, precision)}); }
  std::string Read(Text text, const Zone &) const override { return Stored(ReadTime(text).micros); }
  std::string Receive(Text binary) const override {
    return Stored(kernel::ImportTime(ReceiveInteger(binary, 8), kernel::kMicrosecond));
  }
  std::string Send(Text stored) const override { return ToBigEndian(ReadTime(stored).micros, 8); }
  std::string Key(Text stored) const override { return ToOrdered(ReadTime(stored).micros, 8); }
};

struct TimestampType : FieldType {
  TimestampType(bool zoned, int precision) : zoned(zoned), precision(precision) {}
  const bool zoned;
  const int precision;

  int64_t Micros(Text text, const Zone &zone = kUtc) const {
    return zoned ? ReadInstant(text, zone).micros : ReadTimestamp(text).micros;
  }
  std::string Stored(int64_t micros) const {
    const int64_t rounded = RoundMicros(micros, precision);
    return zoned ? InstantText({rounded}, kUtc) : TimestampText({rounded});
  }
  std::string Read(Text text, const Zone &zone) const override { return Stored(Micros(text, zone)); }
  std::string Write(Text stored, const Zone &zone) const override {
    return zoned ? InstantText({Micros(stored)}, zone) : std::string(stored);
  }
  std::string Receive(Text binary) const override {
    return Stored(kernel::ImportTimestamp(ReceiveMoment<int64_t>(binary), kernel::kMicrosecond));
  }
  std::string Send(Text stored) const override { return SendMoment(Micros(stored)); }
  std::string Key(Text stored) const override { return ToOrdered(Micros(stored), 8); }
};

struct IntervalType : FieldType {
  std::string Read(Text text, const Zone &) const override { return IntervalText(ReadInterval(text)); }
  std::string Receive(Text binary) const override {
    const int64_t micros = FromBigEndian(TakeBytes(binary, 8));
    const int32_t days = TakeInteger(binary), months = ReceiveInteger(binary, 4);
    return IntervalText({months, days, micros});
  }
  std::string Send(Text stored) const override {
    const auto [months, days, micros] = ReadInterval(stored);
    return ToBigEndian(micros, 8) + ToBigEndian(days, 4) + ToBigEndian(months, 4);
  }
  std::string Key(Text stored) const override {
    return ToOrdered(SpanOf(ReadInterval(stored)), 16);
  }
};

}  // namespace

std::unique_ptr<FieldType> TimeType(Text name, int precision) {
  if (precision < 0) precision = 6;
  if (name == "date") return std::make_unique<DateType>();
  if (name == "time") return std::make_unique<TimeOfDayType>(precision);
  if (name == "timestamp" || name == "timestamptz")
    return std::make_unique<TimestampType>(name == "timestamptz", precision);
  if (name == "interval") return std::make_unique<IntervalType>();
  return nullptr;
}

}  // namespace colonnade::pg::row
