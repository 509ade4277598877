#include "compiler.hpp"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

namespace gbuf::vulkan {
namespace {

namespace fs = std::filesystem;

// NOLINTBEGIN(readability-identifier-naming): the names are glslang's.
class Includer : public glslang::TShader::Includer {
 public:
  explicit Includer(const std::vector<std::string>& folders) : folders_(folders) {}

  IncludeResult* includeLocal(const char* name, const char* includer, std::size_t depth) override {
    return open(fs::path(includer).parent_path(), name, depth);
  }
  IncludeResult* includeSystem(const char* name, const char* /*includer*/, std::size_t depth) override {
    for (const std::string& folder : folders_) {
      if (IncludeResult* const found = open(folder, name, depth)) return found;
    }
    return nullptr;
  }
  void releaseInclude(IncludeResult* /*result*/) override {}

 private:
  /// glslang knows neither a BOM, nor backslashes in a path, nor #pragma once.
  IncludeResult* open(const fs::path& folder, std::string name, std::size_t depth) {
    std::ranges::replace(name, '\\', '/');
    const fs::path file = folder / name;
    if (depth > 64 || !fs::is_regular_file(file)) return nullptr;
    std::ostringstream stream;
    stream << std::ifstream(file, std::ios::binary).rdbuf();
    std::string& text = texts_.emplace_back(stream.str() + "\n");
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    if (text.contains("#pragma once") && !once_.insert(fs::canonical(file)).second) text = "\n";
    return &results_.emplace_back(file.string(), text.data(), text.size(), nullptr);
  }

  const std::vector<std::string>& folders_;
  std::deque<std::string> texts_;
  std::deque<IncludeResult> results_;
  std::set<fs::path> once_;
};
// NOLINTEND(readability-identifier-naming)

struct Compilation {
  std::vector<const char*> texts, names;
  glslang::TShader shader;
  Includer includer;
  EShMessages messages;

  Compilation(const Sources& sources, EShLanguage stage)
      : shader((static_cast<void>(glslang::InitializeProcess()), stage)),
        includer(sources.include_folders),
        messages(static_cast<EShMessages>(
            EShMsgSpvRules | EShMsgVulkanRules | (sources.hlsl ? EShMsgReadHlsl | EShMsgHlslLegalization : 0))) {
    for (const Sources::Part& part : sources.parts) {
      texts.push_back(part.text.c_str());
      names.push_back(part.name.c_str());
    }
    shader.setStringsWithLengthsAndNames(texts.data(), nullptr, names.data(), static_cast<int>(texts.size()));
    shader.setEnvInput(
        sources.hlsl ? glslang::EShSourceHlsl : glslang::EShSourceGlsl, stage, glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
    shader.setEntryPoint("main");
    shader.setAutoMapBindings(true);
  }

  static void require(bool done, const std::string& log) {
    if (!done)
      throw std::runtime_error("the shader does not compile:\n" + log.substr(0, log.find_last_not_of(" \n") + 1));
  }
};

}  // namespace

std::string preprocess(const Sources& sources) {
  Compilation job(sources, EShLangCompute);
  std::string text;
  const bool done = job.shader.preprocess(
      GetDefaultResources(), 460, ENoProfile, false, false, job.messages, &text, job.includer);
  Compilation::require(done, job.shader.getInfoLog());
  return text;
}

Spirv compile(const Sources& sources, Stage stage, std::vector<std::string>* resources) {
  const EShLanguage language = stage == Stage::vertex     ? EShLangVertex
                               : stage == Stage::fragment ? EShLangFragment
                                                          : EShLangCompute;
  Compilation job(sources, language);
  const bool parsed = job.shader.parse(GetDefaultResources(), 460, false, job.messages, job.includer);
  Compilation::require(parsed, job.shader.getInfoLog());
  glslang::TProgram program;
  program.addShader(&job.shader);
  const bool linked = program.link(job.messages);
  Compilation::require(linked, program.getInfoLog());
  if (resources != nullptr && program.buildReflection()) {
    for (int i = 0; i < program.getNumUniformVariables(); ++i) resources->push_back(program.getUniform(i).name);
  }
  glslang::SpvOptions options;
  options.disableOptimizer = false;  // which runs only the passes that make HLSL legal
  Spirv words;
  glslang::GlslangToSpv(*program.getIntermediate(language), words, &options);
  return words;
}

}  // namespace gbuf::vulkan
