#include "files.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <gbuf/frame/dds.hpp>
#include <iostream>
#include <mutex>
#include <random>
#include <thread>

namespace gbuf::command {
namespace fs = std::filesystem;
namespace {

std::vector<FilePath>& inputs() {
  static std::vector<FilePath> files;
  return files;
}

/// What has been made, and not yet committed.
struct Unfinished {
  struct File {
    FilePath temporary, final;
  };
  std::recursive_mutex guard;
  std::vector<File> files;
  std::vector<FilePath> folders;

  void remove() {
    std::error_code ignored;
    for (; !files.empty(); files.pop_back()) fs::remove(files.back().temporary, ignored);
    for (; !folders.empty(); folders.pop_back()) fs::remove(folders.back(), ignored);
  }
};

Unfinished& unfinished() {
  static Unfinished& made = *new Unfinished;  // never destroyed, since an interrupt may come during exit
  return made;
}

/// Where writing to a file lands, also through a link whose target does not exist yet.
FilePath followed(FilePath file) {
  for (int links = 0; fs::is_symlink(file); ++links) {
    if (links == 40) throw Failure(file, "is a loop of links; choose another output");
    file = file.parent_path() / fs::read_symlink(file);
  }
  return fs::weakly_canonical(fs::absolute(file));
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

std::string read_text(const FilePath& file, std::uint64_t most_mebibytes) {
  const std::uint64_t bytes = input_size(file);
  if (bytes > most_mebibytes << 20U)
    throw Failure(
        file, "is past the limit of " + std::to_string(most_mebibytes) + " MiB; check that it is the right file");
  std::string text(bytes, '\0');
  read_bytes(file, 0, std::as_writable_bytes(std::span(text)));
  if (text.contains('\0')) throw Failure(file, "has NUL bytes, as UTF-16 does; save it as UTF-8");
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

std::shared_ptr<const std::byte> map_bytes(const FilePath& file, std::uint64_t length) {
  if (fs::file_size(file) < length) throw Failure(file, "cannot be read: it shrank while being read");
  const int descriptor = open(file.c_str(), O_RDONLY);
  void* const bytes = descriptor < 0 ? MAP_FAILED
                                     : mmap(nullptr, length, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, 0);
  const int error = errno;
  close(descriptor);
  if (bytes == MAP_FAILED && error == ENOMEM) throw std::bad_alloc();
  if (bytes == MAP_FAILED) throw Failure(file, "cannot be read: " + std::generic_category().message(error));
  return {static_cast<const std::byte*>(bytes), [bytes, length](const std::byte*) { munmap(bytes, length); }};
}

void guard_outputs() {
  // Opened for reading only, so that writing to a closed stream still fails.
  int descriptor = 0;
  while ((descriptor = open("/dev/null", O_RDONLY)) >= 0 && descriptor <= STDERR_FILENO) {
  }
  close(descriptor);
  std::signal(SIGXFSZ, SIG_IGN);  // a file-size limit becomes a write error, which is cleaned up
  sigset_t interrupts;
  sigemptyset(&interrupts);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&interrupts, signal);  // as under nohup
  }
  pthread_sigmask(SIG_BLOCK, &interrupts, nullptr);
  std::thread([interrupts] {
    int signal = 0;
    sigwait(&interrupts, &signal);
    unfinished().guard.lock();
    unfinished().remove();
    pthread_sigmask(SIG_UNBLOCK, &interrupts, nullptr);
    std::raise(signal);
  }).detach();
}

Outputs::~Outputs() {
  const std::lock_guard lock(unfinished().guard);
  unfinished().remove();
}

// NOLINTBEGIN(readability-convert-member-functions-to-static): an Outputs is what cleans up after them.
void Outputs::make_folder(const FilePath& folder) {
  if (folder.empty() || fs::is_directory(folder)) return;
  if (folder.has_relative_path()) make_folder(folder.parent_path());
  std::error_code error;
  const std::lock_guard lock(unfinished().guard);
  if (fs::create_directory(followed(folder), error)) unfinished().folders.push_back(followed(folder));
  if (error) throw Failure(folder, "cannot be made a folder: " + error.message() + "; choose another output");
}

void Outputs::write(const FilePath& file, const std::function<void(std::ostream&)>& contents) {
  std::ofstream stream;
  if (fs::is_directory(file)) throw Failure(file, "is a folder; name a file");
  if (!fs::exists(file) || fs::is_regular_file(file)) {
    const std::lock_guard lock(unfinished().guard);
    for (const FilePath& input : inputs()) {
      if (fs::exists(file) && fs::exists(input) && fs::equivalent(file, input))
        throw Failure(file, "is one of the inputs; choose another output");
    }
    if (fs::exists(file) && (fs::status(file).permissions() & fs::perms::owner_write) == fs::perms::none)
      throw Failure(file, "is read-only; choose another output");
    make_folder(file.parent_path());
    const FilePath final = followed(file);
    for (const Unfinished::File& other : unfinished().files) {
      if (other.final == final) throw Failure(file, "is named for two outputs; give each its own file");
    }
    const FilePath temporary = final.parent_path() / (".gbuf-" + std::to_string(std::random_device()()) + ".part");
    unfinished().files.push_back({temporary, final});
    stream.open(temporary, std::ios::binary);
  } else {
    stream.open(file, std::ios::binary);  // a device or a pipe is written in place
  }
  if (stream) contents(stream);
  if (stream) stream.close();
  if (!stream) throw Failure(file, "cannot be written: " + last_error() + "; free some space or choose another output");
}

void Outputs::write(const FilePath& file, std::string_view contents) {
  write(file, [&](std::ostream& stream) { stream << contents; });
}

void Outputs::write_dds(const FilePath& file, const ImageView& image) {
  if (image.format == Format::s8_d24_unorm) {  // DDS has only Direct3D's order
    Image repacked(image.width, image.height, Format::d24_unorm_s8);
    for (std::uint32_t y = 0; y < image.height; ++y) {
      for (std::uint32_t x = 0; x < image.width; ++x) repacked.view().set_codes(x, y, image.codes(x, y));
    }
    return write_dds(file, repacked);
  }
  write(file, [&](std::ostream& stream) {
    const auto put = [&](const std::byte* bytes, std::size_t count) {
      stream.write(reinterpret_cast<const char*>(bytes), static_cast<std::streamsize>(count));
    };
    put(dds_header({image.width, image.height}, image.format).data(), max_dds_header);
    if (image.pitch == static_cast<std::ptrdiff_t>(image.row_bytes()))
      return put(image.data, image.row_bytes() * image.height);
    for (std::uint32_t y = 0; y < image.height; ++y) put(image.row(y), image.row_bytes());
  });
}

void Outputs::commit() {
  const std::lock_guard lock(unfinished().guard);
  for (const Unfinished::File& file : unfinished().files) {
    if (fs::exists(file.final)) fs::permissions(file.temporary, fs::status(file.final).permissions());
    fs::rename(file.temporary, file.final);
  }
  unfinished().files.clear();
  unfinished().folders.clear();
}
// NOLINTEND(readability-convert-member-functions-to-static)

}  // namespace gbuf::command
