// gbuf judge.
#include <regex>
#include <sstream>

#include "json_file.hpp"
#include "subjects.hpp"

namespace gbuf::command {
namespace {

constexpr std::uint64_t most_mebibytes = 256;

/// Without `columns`, the numbers are results alone.
struct Rows {
  std::vector<std::string> columns{};
  std::vector<double> numbers{};
  std::map<std::size_t, std::string> faults{};  ///< By column, its first cell that is no number.
};

/// strtod takes "inf", "-Infinity" and "NaN" too.
std::optional<double> number_in(const std::string& cell) {
  char* end = nullptr;
  const double number = std::strtod(cell.c_str(), &end);
  return !cell.empty() && *end == '\0' ? std::optional(number) : std::nullopt;
}

void add_row(Rows& rows, const std::vector<std::string>& cells, std::size_t width, const FilePath& file,
    const std::string& place) {
  if (cells.size() != width)
    throw Failure(file, place + " has " + std::to_string(cells.size()) + " values, not " + std::to_string(width));
  for (std::size_t column = 0; column < width; ++column) {
    const std::optional<double> number = number_in(cells[column]);
    if (!number) rows.faults.try_emplace(column, place + ": \"" + cells[column].substr(0, 40) + "\" is not a number");
    rows.numbers.push_back(number.value_or(0));
  }
}

/// Between commas, or tabs or spaces, or semicolons with a decimal comma.
Rows read_csv(const FilePath& file, std::size_t results) {
  std::string text = read_text(file, most_mebibytes);
  const char separator = text.contains(';') ? ';' : text.contains(',') && !text.contains('\t') ? ',' : ' ';
  std::erase(text, '"');
  if (!text.contains('\n')) std::ranges::replace(text, '\r', '\n');
  for (char& letter : text)
    letter = letter == '\r' || letter == '\t' ? ' ' : letter == ',' && separator != ',' ? '.' : letter;
  Rows rows;
  std::istringstream lines(text);
  std::size_t number = 0;
  for (std::string line; std::getline(lines, line);) {
    std::ranges::replace(line, separator, ' ');
    std::istringstream words(lower_case(line));
    const std::vector<std::string> cells(std::istream_iterator<std::string>{words}, {});
    ++number;
    if (cells.empty()) continue;
    if (rows.columns.empty() && rows.numbers.empty() && !number_in(cells[0])) rows.columns = cells;
    else
      add_row(
          rows, cells, rows.columns.empty() ? results : rows.columns.size(), file, "line " + std::to_string(number));
  }
  return rows;
}

Rows read_json_rows(const FilePath& file, std::size_t results) {
  const Json json = read_json(file, most_mebibytes);
  const Json& list = json.contains("rows") ? json["rows"] : json;
  if (json.contains("version") && json["version"] != 1)
    throw Failure(file, "version: must be 1, the only version that this gbuf reads");
  if (!list.is_array())
    throw Failure(file, R"(must be a list of results, or have "columns" and "rows" as `gbuf vectors` writes them)");
  const auto texts = [](const Json& row) {
    std::vector<std::string> cells;
    for (const Json& cell : row) cells.push_back(cell.is_string() ? cell.get<std::string>() : cell.dump());
    return cells;
  };
  Rows rows{json.contains("columns") ? texts(json["columns"]) : std::vector<std::string>{}};
  for (std::size_t r = 0; r < list.size(); ++r)
    add_row(
        rows, texts(list[r]), rows.columns.empty() ? results : rows.columns.size(), file, "row " + std::to_string(r));
  return rows;
}

Rows read_raw_rows(const FilePath& file, std::size_t results) {
  const std::uint64_t bytes = input_size(file);
  if (bytes > most_mebibytes << 20U)
    throw Failure(file, "is past the limit of 256 MiB; check that it is the right file");
  if (bytes % (4 * results) != 0)
    throw Failure(file, "has " + std::to_string(bytes) + " bytes, which is not whole rows of " +
                            std::to_string(results) + " float32 results");
  std::vector<float> floats(bytes / 4);
  read_bytes(file, 0, std::as_writable_bytes(std::span(floats)));
  return {{}, {floats.begin(), floats.end()}};
}

/// The named columns of each row. The spot light's vectors from 1.0 lack its later fields, for which 0 is a round cone.
std::vector<double> select_columns(const Rows& rows, const std::vector<std::string>& names, const FilePath& file) {
  const std::size_t width = rows.columns.size(), count = rows.numbers.size() / width;
  std::vector<double> selected(count * names.size());
  for (std::size_t n = 0; n < names.size(); ++n) {
    const auto column = static_cast<std::size_t>(std::ranges::find(rows.columns, names[n]) - rows.columns.begin());
    if (std::ranges::count(rows.columns, names[n]) > 1)
      throw Failure(file, "has two columns named " + names[n] + "; keep one");
    if (column == width && std::regex_match(names[n], std::regex(R"(light\.(cone_slope_up|up\..|near_distance))")))
      continue;
    if (column == width)
      throw Failure(file, "has no column " + names[n] + "; check FORMULA, which takes " + joined(names));
    if (rows.faults.contains(column)) throw Failure(file, rows.faults.at(column));
    for (std::size_t row = 0; row < count; ++row) selected[row * names.size() + n] = rows.numbers[row * width + column];
  }
  return selected;
}

}  // namespace

int run_judge(const Arguments& arguments) {
  const Subject subject = find_subject(arguments.formula);
  const FilePath& file = arguments.file;
  const std::vector<std::string> inputs = number_names(subject.inputs), outputs = number_names(subject.outputs);
  const std::string extension = lower_case(file.extension().string());
  const Rows rows = (extension == ".json"                         ? read_json_rows
                     : extension == ".raw" || extension == ".bin" ? read_raw_rows
                                                                  : read_csv)(file, outputs.size());
  if (rows.numbers.empty()) throw Failure(file, "has no rows to judge");
  const auto has = [&](const std::string& name) { return std::ranges::count(rows.columns, name) > 0; };
  const bool has_inputs = std::ranges::any_of(inputs, has);
  const bool results_alone = rows.columns.empty() ||
                             (!has_inputs && !has(outputs[0]) && rows.columns.size() == outputs.size());
  if (!results_alone && !has(outputs[0]))
    throw Failure(
        file, "has no column " + outputs[0] + "; `value` is gbuf's own answer, so add yours as " + joined(outputs));
  if (results_alone && !rows.faults.empty()) throw Failure(file, rows.faults.begin()->second);
  const std::vector<double> results = results_alone ? rows.numbers : select_columns(rows, outputs, file);
  const int status = subject.judge(has_inputs ? select_columns(rows, inputs, file)
                                              : subject.seeded_rows(arguments.seed, results.size() / outputs.size()),
      results, arguments, extension != ".raw" && extension != ".bin");
  if (status != 0 && !has_inputs)
    note("the file has no inputs, so they were those of `gbuf vectors --seed " + std::to_string(arguments.seed) + "`");
  return status;
}

}  // namespace gbuf::command
