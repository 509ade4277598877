#include "subjects.hpp"

#include <iostream>
#include <regex>

#include "common/instances.hpp"
#include "lanes.hpp"
#include "layout_file.hpp"

namespace gbuf::command {
namespace {

using range_check::Recorded, range_check::Tape;

std::string shader_spelling(const std::string& name) { return std::regex_replace(name, std::regex("::|[-.]"), "_"); }

std::vector<Column> surface_columns(const Layout& layout, const std::string& prefix) {
  std::vector<Column> columns;
  for (const PropertyInfo& property : layout.properties)
    columns.push_back(
        {prefix + "." + std::string(property.name), property.components, property.integer, property.domain});
  return columns;
}

/// Only the channels that hold a property are judged, each by what its target would keep of it.
Subject writer_of(const Layout& layout) {
  Subject made{{std::string(layout.name) + "::encode", surface_columns(layout, "surface"), {}, {}}, {"surface"}};
  made.tape = Tape::record([&](Tape& tape) {
    std::vector<Numbers<Recorded>> surface(layout.properties.size());
    for (std::size_t p = 0; p < surface.size(); ++p) {
      if (layout.properties[p].integer) surface[p].whole[0] = tape.input<UInt<Recorded>>();
      for (std::size_t c = 0; c < layout.properties[p].components && !layout.properties[p].integer; ++c)
        surface[p].real[c] = tape.input<Recorded>();
    }
    const std::vector<Numbers<Recorded>> targets = encode_surface(layout, surface);
    for (std::size_t n = 0; n < 4 * targets.size(); ++n) {
      const std::size_t t = n / 4, c = n % 4;
      std::vector<std::string> held;
      for (const LaneInfo& lane : layout.lanes) {
        if (lane.target == t && !lane.property.empty() && lane.place.masks[c] != 0)
          held.push_back(std::string(lane.property) + " in " + std::string(lane.channels));
      }
      if (held.empty()) continue;
      const Storage storage = info_of(layout.formats[t]).channels[c].storage;
      made.outputs.push_back({"result.rt" + std::to_string(t) + "." + "xyzw" [c], 1, is_integer(storage), {},
          is_integer(storage) || storage == Storage::mantissa9 ? Storage::none : storage});
      made.contents[made.outputs.back().name] = joined(held);
      if (is_integer(storage)) tape.output(targets[t].whole[c]);
      else tape.output(targets[t].real[c]);
    }
  });
  return made;
}

/// Its inputs are what a shader loads of seeded surfaces, so each is a texel that a writer can make.
Subject decoder_of(const Layout& layout) {
  Subject made{{std::string(layout.name) + "::decode", {}, surface_columns(layout, "result"), {}}, {"targets"}};
  for (const Format format : layout.formats)
    made.inputs.push_back({"targets.rt" + std::to_string(made.inputs.size()), 4, info_of(format).holds_integers(), {}});
  made.tape = Tape::record([&](Tape& tape) {
    std::vector<Numbers<Recorded>> targets(layout.formats.size());
    for (std::size_t t = 0; t < targets.size(); ++t) {
      if (made.inputs[t].integer) targets[t].put(0, tape.input<Vec4<UInt<Recorded>>>());
      else targets[t].put(0, tape.input<Vec4<Recorded>>());
    }
    const std::vector<Numbers<Recorded>> surface = decode_surface(layout, targets);
    for (std::size_t p = 0; p < surface.size(); ++p) {
      if (layout.properties[p].integer) tape.output(surface[p].whole[0]);
      for (std::size_t c = 0; c < layout.properties[p].components && !layout.properties[p].integer; ++c)
        tape.output(surface[p].real[c]);
    }
  });
  made.make_row = [layout, columns = surface_columns(layout, "")](std::uint64_t seed, std::uint64_t row) {
    using S = Scalar<float>;
    std::vector<float> numbers(3 * columns.size());
    make_inputs(columns, seed, row, numbers.data());
    std::vector<Numbers<S>> surface(columns.size());
    for (std::size_t p = 0, n = 0; p < columns.size(); ++p) {
      surface[p].whole[0] = to_uint(S(numbers[n]));
      for (std::size_t c = 0; c < columns[p].size; ++c) surface[p].real[c] = numbers[n++];
    }
    std::vector<double> loaded;
    for (const Numbers<S>& target : encode_surface(layout, surface)) {
      const Format format = layout.formats[loaded.size() / 4];
      const double4 value = info_of(format).holds_integers()
                                ? number_cast<double4>(
                                      load_integer_texel(format, store_integer_texel(format, target.get<uint4>(0))))
                                : number_cast<double4>(load_texel(
                                      format, store_texel(format, number_cast<float4>(target.get<Vec4<S>>(0)))));
      loaded.insert(loaded.end(), {value.x, value.y, value.z, value.w});
    }
    return loaded;
  };
  return made;
}

}  // namespace

CatalogueEntry find_formula(const std::string& name) {
  if (name.ends_with("::encode") || name.ends_with("::decode"))
    throw Failure(name +
                  " is a whole layout's, which has no vectors; `gbuf test` takes it, and so does `gbuf judge` with "
                  "inputs of your own");
  std::vector<std::string> similar;
  for (const CatalogueEntry& entry : catalogue()) {
    if (shader_spelling(entry.name) == shader_spelling(name)) return entry;
    if (shader_spelling(entry.name).contains(shader_spelling(name))) similar.push_back(entry.name);
  }
  throw Failure(
      name + " is not a formula; " + (similar.empty() ? "`gbuf vectors` lists them" : "try " + joined(similar)));
}

Subject find_subject(const std::string& name) {
  Subject subject;
  if (std::smatch match; std::regex_match(name, match, std::regex("(.+?)(?:::|_)(en|de)code"))) {
    std::string game = match[1];
    for (const std::string& known : built_in_games()) game = shader_spelling(known) == game ? known : game;
    subject = match[2] == "en" ? writer_of(load_layout(game)) : decoder_of(load_layout(game));
  } else {
    const CatalogueEntry entry = find_formula(name);
    subject = {range_check::Subject::of(entry)};
    for (std::size_t a = 0; a < entry.info.arguments().size(); ++a)
      subject.arguments.emplace_back(entry.info.arguments()[a]);
  }
  if (subject.make_row) return subject;
  subject.make_row = [columns = subject.inputs, size = number_names(subject.inputs).size()](
                         std::uint64_t seed, std::uint64_t row) {
    std::vector<float> numbers(size);
    make_inputs(columns, seed, row, numbers.data());
    return std::vector<double>(numbers.begin(), numbers.end());
  };
  return subject;
}

std::vector<double> Subject::seeded_rows(std::uint64_t seed, std::size_t rows) const {
  std::vector<double> all;
  for (std::size_t row = 0; row < rows; ++row) std::ranges::copy(make_row(seed, row), std::back_inserter(all));
  return all;
}

int Subject::judge(const std::vector<double>& rows, const std::vector<double>& results, const Arguments& options,
    bool from_text) const {
  const JudgeReport report = range_check::judge_rows(*this, rows, results, {options.rules, options.strict});
  if (report.error) throw Failure(options.file, report.error->message());
  std::cout << report << '\n';
  if (!report.worst.empty() && contents.contains(report.worst[0].column))
    note(report.worst[0].column + " holds " + contents.at(report.worst[0].column));
  if (!report.worst.empty() && from_text && report.worst[0].excess < 1e-4)
    note("text needs 9 significant digits to keep a float, as printf's %.9g has");
  return report ? 0 : 1;
}

}  // namespace gbuf::command
