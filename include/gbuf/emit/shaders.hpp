// Whole shader files: a game's structs, encode, decode and lights, with every formula that they call.
#pragma once
#include <gbuf/macros_off.hpp>

#include <gbuf/emit/print.hpp>
#include <gbuf/layout/description.hpp>

namespace gbuf::inline GBUF_ABI {
namespace emit {

/// "elden-ring" becomes "elden_ring".
inline std::string identifier(std::string_view name) {
  std::string text;
  for (const char letter : name) text += std::isalnum(static_cast<unsigned char>(letter)) != 0 ? letter : '_';
  return text.empty() || std::isalpha(static_cast<unsigned char>(text[0])) != 0 ? text : "g" + text;
}

inline std::string namespace_of(const std::string& name) { return name.substr(0, name.find("::")); }

/// A record of these fields, as the shader's struct of that name. A game of the user's own need name neither its
/// surface nor its targets.
inline Type game_record(std::string_view game, const char* name, std::vector<Field> fields) {
  return {
      Type::Kind::record, 1, identifier(game) + "::" + name, std::make_shared<std::vector<Field>>(std::move(fields))};
}

/// Each member of a record. Formulas see a SINT target's integers as their two's complement.
inline std::vector<Expression> members_of(const Expression& record) {
  std::vector<Expression> members;
  for (const Field& member : *record->type.fields) {
    members.push_back(node(Node::Kind::member, member.name, member.type, {record}));
    if (member.type.kind == Type::Kind::signed_integer)
      members.back() = node(Node::Kind::cast, {}, {Type::Kind::integer, 4}, {members.back()});
  }
  return members;
}

inline Expression record_of(const Type& type, std::vector<Expression> members) {
  for (std::size_t m = 0; m < members.size(); ++m) {
    const Type& wanted = (*type.fields)[m].type;
    if (wanted.kind == Type::Kind::signed_integer) members[m] = node(Node::Kind::cast, {}, wanted, {members[m]});
  }
  return assemble(type, members);
}

/// From the members of a surface to those of the targets, or back.
using Recode = std::function<std::vector<Expression>(const std::vector<Expression>&)>;

template <class From, class To>
Recode recode_by(To (*convert)(const From&)) {
  return [convert](const std::vector<Expression>& given) {
    From from{};
    unroll<field_count<From>>([&](auto f) { field(from, f) = from_expression<FieldType<From, f>>(given[f]); });
    const To to = convert(from);
    std::vector<Expression> members;
    unroll<field_count<To>>([&](auto f) { members.push_back(to_expression(field(to, f))); });
    return members;
  };
}

inline Expression with_alpha(const Expression& rgba, const Expression& alpha) {
  std::vector<Expression> parts = rgba->operands;
  if (rgba->kind != Node::Kind::construct || parts.back()->type.width > 1)
    parts = {node(Node::Kind::member, "xyz", {Type::Kind::real, 3}, {rgba}), {}};
  parts.back() = alpha;
  return node(Node::Kind::construct, {}, rgba->type, parts);
}

/// Functions and structs, in one section per namespace. Each section has an include guard, so that a shader can
/// include the files of several games.
class ShaderLibrary {
 public:
  explicit ShaderLibrary(Language language) : language_(language) {}

  template <class Body>
  void add(const Formula<Body>& formula) {
    add(trace(formula));
  }

  template <Game G>
  void add_game(const std::string& encode_name = "encode") {
    using S = SurfaceOf<G, Traced>;
    using Outputs = TargetsOf<G, Traced>;
    std::size_t decal_targets = 0;
    if constexpr (requires { G::decal_targets; }) decal_targets = G::decal_targets;
    add_layout(layout_of<G>, recode_by(+[](const S& surface) { return encode_targets<G, Traced>(surface); }),
        recode_by(+[](const Outputs& targets) { return decode_targets<G, Traced>(targets); }), encode_name,
        decal_targets);
  }

  /// The structs, the writer and the decoder of any layout.
  void add_layout(const LayoutInfo& layout, const Recode& encode, const Recode& decode,
      const std::string& encode_name = "encode", std::size_t decal_targets = 0) {
    std::vector<Field> properties, outputs;
    std::string formats;
    for (const PropertyInfo& property : layout.properties)
      properties.push_back({std::string(property.name),
          {property.integer ? Type::Kind::integer : Type::Kind::real, property.components}});
    for (const Format format : layout.formats) {
      const Storage red = info_of(format).channels[0].storage;
      outputs.push_back({"rt" + std::to_string(outputs.size()), {is_sint(red)         ? Type::Kind::signed_integer
                                                                    : is_integer(red) ? Type::Kind::integer
                                                                                      : Type::Kind::real,
                                                                    4}});
      formats += (formats.empty() ? "" : ", ") + std::string(name_of(format));
    }
    const std::string prefix = identifier(layout.name) + "::";
    const Expression surface = node(Node::Kind::parameter, "surface", game_record(layout.name, "Surface", properties));
    const Expression targets = node(Node::Kind::parameter, "targets", game_record(layout.name, "Targets", outputs));
    std::vector<Expression> written = encode(members_of(surface));
    add({prefix + encode_name, "What the G-buffer pass writes. The default formats are " + formats + ".", {surface},
        record_of(targets->type, written)});
    add({prefix + "decode", "The surface in the loaded targets.", {targets},
        record_of(surface->type, decode(members_of(targets)))});
    if (decal_targets == 0) return;
    const Expression coverage = node(Node::Kind::parameter, "coverage", {});
    for (Expression& output : written) {
      if (output->type.kind == Type::Kind::real) output = with_alpha(output, coverage);
    }
    add({prefix + encode_name + "_decal",
        "What a decal writes. Blend the RGB of the first " + std::to_string(decal_targets) +
            " targets by SrcAlpha / InvSrcAlpha, and mask all else.",
        {surface, coverage}, record_of(targets->type, written)});
  }

  /// Gives a namespace another include guard than the one that gbuf's own files would use for it.
  void set_guard_prefix(const std::string& space, const std::string& prefix) { sections_[space].guard_prefix = prefix; }

  void add(const Function& function) {
    if (!added_.insert(function.name).second) return;
    const std::string space = namespace_of(function.name);
    for (const Expression& parameter : function.parameters) add_type(space, parameter->type);
    std::set<const Node*> seen;
    add_needs(space, function.result, seen);
    sections_[space].text += "\n" + FunctionPrinter::print(function, language_);
  }

  [[nodiscard]] std::vector<std::string> namespaces() const {
    std::vector<std::string> names;
    names.reserve(sections_.size());
    for (const auto& section : sections_) names.push_back(section.first);
    return names;
  }

  /// These namespaces, after those that they need.
  [[nodiscard]] std::string source(const std::vector<std::string>& spaces) const {
    std::string text =
        "// Generated from C++ formulas; do not edit. It binds no resource.\n"
        "// [observed], [reported] and [assumed] say how well a game's formula is known.\n";
    std::set<std::string> printed;
    for (const std::string& space : spaces) {
      if (!sections_.contains(space))
        text += "#error gbuf: no formula or game is in a namespace " + identifier(space) + "\n";
      print_section(space, printed, text);
    }
    return text;
  }

 private:
  struct Section {
    std::set<std::string> needs;
    std::string text;
    std::string guard_prefix = "GBUF_";
  };

  void add_type(const std::string& user, const Type& type) {
    if (type.kind != Type::Kind::record) return;
    const std::string space = namespace_of(type.name);
    sections_[user].needs.insert(space);
    if (!added_.insert(type.name).second) return;
    for (const Field& member : *type.fields) add_type(space, member.type);
    sections_[space].text += "\n" + print_record(type, language_);
  }

  void add_needs(const std::string& user, const Expression& e, std::set<const Node*>& seen) {
    if (!seen.insert(e.get()).second) return;
    for (const Expression& operand : e->operands) add_needs(user, operand, seen);
    add_type(user, e->type);
    if (e->kind != Node::Kind::call) return;
    sections_[user].needs.insert(namespace_of(e->text));
    add(e->definition());
  }

  void print_section(const std::string& space, std::set<std::string>& printed, std::string& text) const {
    const auto section = sections_.find(space);
    if (section == sections_.end() || !printed.insert(space).second) return;
    for (const std::string& need : section->second.needs) print_section(need, printed, text);
    std::string guard = section->second.guard_prefix + space;
    for (char& letter : guard) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    text += "\n#ifndef " + guard + "\n#define " + guard + "\n" + section->second.text + "\n#endif  // " + guard + "\n";
  }

  Language language_;
  std::set<std::string> added_;
  std::map<std::string, Section> sections_;
};

/// Every catalogue formula, and no game's structs, writer or decoder.
template <class Library = ShaderLibrary>
Library formula_library(Language language) {
  Library library(language);
  for_each_formula([&](const auto& formula) { library.add(formula); });
  return library;
}

/// Every catalogue formula and every game. Add your own before printing.
template <class Library = ShaderLibrary>
Library standard_library(Language language) {
  auto library = formula_library<Library>(language);
  for_each_game([&]<class G>(G) { library.template add_game<G>(); });
  library.template add_game<Gta5Twiddled>("encode_twiddled");
  return library;
}

}  // namespace emit

// For code in which Qt has made `emit` a macro.
using emit::ShaderLibrary, emit::standard_library, emit::Traced;

struct ShaderFile {
  std::string name;  ///< Such as "elden_ring.hlsli".
  std::string text;
};

/// The files under include/gbuf/shaders/. Each stands alone.
template <class Library = emit::ShaderLibrary>
std::vector<ShaderFile> shader_files(Language language) {
  const auto library = emit::standard_library<Library>(language);
  std::vector<ShaderFile> sources;
  const auto add = [&](const std::string& stem, const std::vector<std::string>& spaces) {
    sources.push_back({stem + (language == Language::hlsl ? ".hlsli" : ".glsl"),
        "// Part of gbuf (MIT licence), written by `gbuf emit`.\n" + library.source(spaces)});
  };
  for_each_game([&]<class G>(G) {
    std::vector<std::string> spaces{emit::identifier(G::name)};
    G::formulas.for_each([&](const auto& formula) { spaces.push_back(emit::namespace_of(full_name(formula.info))); });
    if (LitGame<G>) spaces.emplace_back("camera");
    add(spaces[0], spaces);
  });
  add("conversion", {"conversion"});
  add("common", {"blend", "brdf", "camera", "codec", "lighting"});
  return sources;
}

}  // namespace gbuf::inline GBUF_ABI

#include <gbuf/macros_on.hpp>
