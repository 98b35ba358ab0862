#include "functions/time/abbreviations.h"

#include <unordered_map>

#include "functions/text/characters.h"

namespace colonnade::pg {
namespace {

constexpr std::pair<int, Text> kOffsets[] = {
    {-600, "hst taht"}, {-570, "mart"}, {-540, "akst gamt"}, {-480, "akdt pst"}, {-420, "mst pdt"},
    {-360, "cst galt mdt"}, {-300, "act cdt cot est pet"}, {-240, "amt ast bot edt"}, {-210, "nft nst"},
    {-180, "adt bra brt clst gft pmst pyst uyt wgt"}, {-150, "ndt"}, {-120, "brst fnt pmdt uyst wgst"},
    {-60, "azot egt fnst"}, {0, "azost egst gmt uct ut utc wet z zulu"}, {60, "bst cet met mez wat wetdst"},
    {120, "bdst cest cetdst eet ist mest mesz metdst sast"}, {180, "eat eest eetdst fet idt"}, {210, "irt"},
    {240, "msd mut ret sct"}, {270, "aft"}, {300, "must mvt pkt tft tjt uzt"}, {345, "npt"},
    {360, "almt bdt btt kgst pkst uzst xjt yekst"}, {390, "mmt"}, {420, "almst cxt ict wast"},
    {480, "awst bnt bort cct hkt myt pht wadt"}, {525, "acwst"}, {540, "awsst jayt jst kst pwt ulast wdt"},
    {570, "acst cast"}, {600, "aest chut ddut kdt ligt mpt pgt trut yapt"}, {630, "acdt acsst cadt lhst sadt"},
    {660, "aedt aesst pont vut"}, {720, "fjt gilt mht nzst nzt tvt wakt wft"}, {765, "chast"},
    {780, "fjst nzdt tot"}, {825, "chadt"},
};

constexpr std::pair<Text, Text> kRegions[] = {
    {"america/argentina/buenos_aires", "arst art"}, {"america/asuncion", "pyt"}, {"america/caracas", "vet"},
    {"america/guyana", "gyt"}, {"america/santiago", "clt"}, {"antarctica/davis", "davt"},
    {"antarctica/mawson", "mawt"}, {"asia/anadyr", "anast anat"}, {"asia/ashgabat", "tmt"},
    {"asia/baku", "azst azt"}, {"asia/bishkek", "kgt"}, {"asia/colombo", "lkt"}, {"asia/irkutsk", "irkst irkt"},
    {"asia/kamchatka", "petst pett"}, {"asia/krasnoyarsk", "krast krat"}, {"asia/magadan", "magst magt"},
    {"asia/novosibirsk", "novst novt"}, {"asia/omsk", "omsst omst"}, {"asia/singapore", "sgt"},
    {"asia/tbilisi", "gest get"}, {"asia/ulaanbaatar", "ulat"}, {"asia/vladivostok", "vlast vlat"},
    {"asia/yakutsk", "yakst yakt"}, {"asia/yekaterinburg", "yekt"}, {"asia/yerevan", "amst"},
    {"atlantic/stanley", "fkst fkt"}, {"australia/lord_howe", "lhdt"}, {"europe/moscow", "msk"},
    {"europe/volgograd", "volt"}, {"indian/chagos", "iot"}, {"pacific/easter", "easst east"},
    {"pacific/fakaofo", "tkt"}, {"pacific/kiritimati", "lint"}, {"pacific/kosrae", "kost"},
    {"pacific/niue", "nut"}, {"pacific/rarotonga", "ckt"},
};

std::unordered_map<Text, Abbreviation> ByName() {
  std::unordered_map<Text, Abbreviation> all;
  auto add = [&](Text names, Abbreviation meaning) {
    for (Cursor cursor{names}; !cursor.Done(); cursor.Take(' ')) all[cursor.TakeWhile(IsLetter)] = meaning;
  };
  for (auto [minutes, names] : kOffsets) add(names, {minutes, ""});
  for (auto [region, names] : kRegions) add(names, {0, region});
  return all;
}

}  // namespace

const Abbreviation *FindAbbreviation(Text name) {
  static const auto &all = *new auto(ByName());
  auto found = all.find(name);
  return found == all.end() ? nullptr : &found->second;
}

}  // namespace colonnade::pg
