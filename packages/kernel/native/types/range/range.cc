// The codec `range:NAME`, and the functions that take or give a bound.
#include "functions/binding/number.h"
#include "functions/binding/registry.h"
#include "functions/text/characters.h"
#include "types/codec.h"
#include "types/range/subtype.h"

namespace colonnade::pg {
namespace {

// Its text is in UTC. A query reads and writes a `tstzrange` in the session's zone, by the functions below.
struct RangeCodec : Codec {
  explicit RangeCodec(Text name) : subtype(SubtypeOf(name)) {}
  std::string Read(Text text) const override { return subtype.Read(text, utc).Stored(); }
  std::string Write(Text stored) const override { return subtype.Write(Range::FromStored(stored), utc); }
  std::string Receive(Text binary) const override { return subtype.Receive(binary).Stored(); }
  std::string Send(Text stored) const override { return subtype.Send(Range::FromStored(stored)); }

  const Subtype &subtype;
  const Zone utc{0};
};

int128 ValueOf(int64_t value) { return value; }
int128 ValueOf(Number value) { return EncodeExactly(value).bits; }
int128 ValueOf(Date value) { return value.days; }
int128 ValueOf(Timestamp value) { return value.micros; }
int128 ValueOf(Instant value) { return value.micros; }

// A bound is taken as `Given`, and given back as `Element`, which holds one `Held`.
template <class Element, class Held, class Given = Element>
void AddFor(Registry &registry, Text name) {
  const Subtype *subtype = &SubtypeOf(name);
  registry.Add(Concat({"pg_", name}),
               [subtype](std::optional<Given> first, std::optional<Given> last, std::optional<Text> marks) {
                 if (!marks) Fail("22000", "range constructor flags argument must not be null");
                 if (!IsAmong(*marks, "[) [] (] ()")) FailOn("42601", "invalid range bound flags", *marks);
                 const Bound lower = first ? Bound::At(ValueOf(*first), marks->front() == '(') : Bound::None(-1);
                 const Bound upper = last ? Bound::At(ValueOf(*last), -(marks->back() == ')')) : Bound::None(1);
                 return Blob{subtype->Make(lower, upper).Stored()};
               });
  for (auto [suffix, side] : {std::pair("_lower", &Range::lower), std::pair("_upper", &Range::upper)}) {
    registry.Add(Concat({"pg_", name, suffix}), [side = side](Bytes range) {
      const Bound bound = Range::FromStored(range.data).*side;
      return bound.infinite ? std::nullopt : std::optional(Element{Held(bound.value)});
    });
  }
  registry.Add(Concat({"pg_", name, "_holds"}), [](Bytes bytes, Given value) {
    const Range range = Range::FromStored(bytes.data);
    const Bound point = Bound::At(ValueOf(value));
    return range.lower <= point && point <= range.upper;
  });
}

void AddFunctions(Registry &registry) {
  AddRangeOperators(registry);
  AddFor<int32_t, int32_t>(registry, "int4range");
  AddFor<int64_t, int64_t>(registry, "int8range");
  AddFor<Numeric, int128, Number>(registry, "numrange");
  AddFor<Date, int32_t>(registry, "daterange");
  AddFor<Timestamp, int64_t>(registry, "tsrange");
  AddFor<Instant, int64_t>(registry, "tstzrange");
  const Subtype *zoned = &SubtypeOf("tstzrange");
  registry.Add("pg_read_tstzrange",
               [zoned](Text text, const Zone &zone) { return Blob{zoned->Read(text, zone).Stored()}; });
  registry.Add("pg_tstzrange_text",
               [zoned](Bytes range, const Zone &zone) { return zoned->Write(Range::FromStored(range.data), zone); });
}

const TypeRegistration kRange(
    "range", [](Text name) { return std::unique_ptr<Codec>(new RangeCodec(name)); }, AddFunctions);

}  // namespace
}  // namespace colonnade::pg
