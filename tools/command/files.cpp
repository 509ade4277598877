#include "files.hpp"

#include <algorithm>
#include <fstream>
#include <gbuf/frame/dds.hpp>
#include <iostream>
#include <random>

namespace gbuf::command {
namespace fs = std::filesystem;
namespace {

std::vector<FilePath>& inputs() {
  static std::vector<FilePath> files;
  return files;
}

std::string last_error() { return std::generic_category().message(errno); }

}  // namespace

void note(const std::string& text) { std::cerr << "gbuf: note: " << text << '\n'; }

std::string lower_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

std::string joined(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : ", ") + word;
  return text;
}

void protect(const FilePath& file) { inputs().push_back(file); }

std::uint64_t input_size(const FilePath& file) {
  if (!fs::exists(file)) throw Failure(file, "does not exist; check the path");
  if (!fs::is_regular_file(file)) throw Failure(file, "is not a regular file; name a file");
  protect(file);
  return fs::file_size(file);
}

void read_bytes(const FilePath& file, std::uint64_t offset, std::span<std::byte> into) {
  std::ifstream stream(file, std::ios::binary);
  stream.seekg(static_cast<std::streamoff>(offset));
  stream.read(reinterpret_cast<char*>(into.data()), static_cast<std::streamsize>(into.size()));
  if (!stream) throw Failure(file, "cannot be read: " + (stream.eof() ? "it shrank while being read" : last_error()));
}

Outputs::~Outputs() {
  std::error_code ignored;
  for (const Pending& file : pending_) fs::remove(file.temporary, ignored);
  for (; !new_folders_.empty(); new_folders_.pop_back()) fs::remove(new_folders_.back(), ignored);
}

void Outputs::make_folder(const FilePath& folder) {
  if (folder.empty() || fs::is_directory(folder)) return;
  if (folder.has_relative_path()) make_folder(folder.parent_path());
  std::error_code error;
  if (fs::create_directory(folder, error)) new_folders_.push_back(folder);
  if (error) throw Failure(folder, "cannot be made a folder: " + error.message() + "; choose another output");
}

void Outputs::write(const FilePath& file, const std::function<void(std::ostream&)>& contents) {
  FilePath destination = file;
  if (fs::is_directory(file)) throw Failure(file, "is a folder; name a file");
  if (!fs::exists(file) || fs::is_regular_file(file)) {  // a device or pipe is written in place
    const std::lock_guard lock(guard_);
    for (const FilePath& input : inputs()) {
      if (fs::exists(file) && fs::exists(input) && fs::equivalent(file, input))
        throw Failure(file, "is one of the inputs; choose another output");
    }
    if (fs::exists(file) && (fs::status(file).permissions() & fs::perms::owner_write) == fs::perms::none)
      throw Failure(file, "is read-only; choose another output");
    make_folder(file.parent_path());
    const FilePath final = fs::weakly_canonical(fs::absolute(file));
    for (const Pending& other : pending_) {
      if (other.final == final) throw Failure(file, "is named for two outputs; give each its own file");
    }
    destination = final.parent_path() / (".gbuf-" + std::to_string(std::random_device()()) + ".part");
    pending_.push_back({destination, final});
  }
  std::ofstream stream(destination, std::ios::binary);
  if (stream) contents(stream);
  if (stream) stream.close();
  if (!stream) throw Failure(file, "cannot be written: " + last_error() + "; free some space or choose another output");
}

void Outputs::write(const FilePath& file, std::string_view contents) {
  write(file, [&](std::ostream& stream) { stream << contents; });
}

void Outputs::write_dds(const FilePath& file, const ImageView& image) {
  write(file, [&](std::ostream& stream) {
    const auto put = [&](const std::byte* bytes, std::size_t count) {
      stream.write(reinterpret_cast<const char*>(bytes), static_cast<std::streamsize>(count));
    };
    put(dds_header({image.width, image.height}, image.format).data(), max_dds_header);
    for (std::uint32_t y = 0; y < image.height; ++y) put(image.row(y), image.row_bytes());
  });
}

void Outputs::commit() {
  for (const Pending& file : pending_) {
    if (fs::exists(file.final)) fs::permissions(file.temporary, fs::status(file.final).permissions());
    fs::rename(file.temporary, file.final);
  }
  pending_.clear();
  new_folders_.clear();
}

}  // namespace gbuf::command
