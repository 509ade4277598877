#include "image_file.hpp"

#include <gbuf/frame/dds.hpp>

namespace gbuf::command {
namespace {

template <class Integer>
bool parse_integer(std::string_view text, Integer& value) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size();
}

Format parse_format(const std::string& text) {
  std::vector<std::string> names;
  for (const FormatInfo& info : all_formats) {
    const std::string name = lower_case(std::string(info.name));
    if (lower_case(text) == name || lower_case(text) == "dxgi_format_" + name) return info.format;
    names.emplace_back(info.name);
  }
  throw Failure("--format: " + text + " is not one of " + joined(names));
}

/// The value for this image, or else the one given without a name.
std::string value_for(const std::vector<std::string>& list, const std::string& name) {
  std::string general;
  for (const std::string& item : list) {
    const auto [key, value] = split_named(item);
    if (key == name) return value;
    if (key.empty()) general = value;
  }
  return general;
}

}  // namespace

Extent parse_size(const std::string& text) {
  Extent extent;
  const std::size_t cross = text.find_first_of("xX");
  if (cross == std::string::npos || !parse_integer(text.substr(0, cross), extent.width) ||
      !parse_integer(text.substr(cross + 1), extent.height) || extent.width == 0 || extent.height == 0) {
    throw Failure("--size: " + text + " is not WIDTHxHEIGHT, such as 1920x1080");
  }
  if (extent.width > max_dimension || extent.height > max_dimension)
    throw Failure("--size: " + text + " is past the limit of " + to_string(Extent{max_dimension, max_dimension}));
  return extent;
}

std::pair<std::string, std::string> split_named(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) return {"", text};
  return {lower_case(text.substr(0, equals)), text.substr(equals + 1)};
}

ImageFile::ImageFile(
    FilePath path, const std::string& name, const std::vector<Format>& readings, const Arguments& arguments)
    : path_(std::move(path)) {
  const std::uint64_t bytes = input_size(path_);
  std::vector<std::byte> start(std::min<std::uint64_t>(bytes, max_dds_header));
  read_bytes(path_, 0, start);
  const std::string named_format = value_for(arguments.formats, name);
  const std::vector<Format> chosen = named_format.empty() ? readings : std::vector{parse_format(named_format)};

  const std::string extension = lower_case(path_.extension().string());
  if (extension == ".jpg" || extension == ".jps") {
    throw Failure(path_,
        "is a JPEG, which is lossy and has no alpha; save the target as DDS (in 3Dmigoto: analyse_options = "
        "dump_rt dump_depth dds mono)");
  }
  if (extension == ".raw" || extension == ".bin") {
    if (chosen.empty()) throw Failure(path_, "is raw bytes; give its --format");
    format_ = chosen[0];
    open_raw(bytes, arguments.size, value_for(arguments.pitches, name));
    return;
  }
  const Result<DdsHeader> header = read_dds_header(start, bytes, chosen);
  if (!header && header.error().cause.starts_with("is typeless"))
    throw Failure(path_, header.error().cause + " (--format " + (name.empty() ? "" : name + "=") + "FORMAT)");
  if (!header && header.error().cause.starts_with("is not a DDS"))
    throw Failure(path_, header.error().cause + ", or name raw bytes *.raw and give --size");
  extent_ = take(header, path_).extent;
  format_ = named_format.empty() ? header->format : chosen[0];
  offset_ = header->size;
  length_ = header->texel_bytes();
  pitch_ = static_cast<std::ptrdiff_t>(length_ / extent_.height);
  if (info_of(format_).bytes != info_of(header->format).bytes) {
    throw Failure(path_, "is " + std::string(name_of(header->format)) + ", whose texels are not the size of " +
                             named_format + "; change or drop --format");
  }
}

/// The length must fit the size exactly, since padded rows read as packed ones would give a sheared picture.
void ImageFile::open_raw(std::uint64_t bytes, const std::string& size, const std::string& pitch) {
  if (size.empty()) throw Failure(path_, "is raw bytes; give --size WIDTHxHEIGHT");
  extent_ = parse_size(size);
  const std::uint64_t row = extent_.width * info_of(format_).bytes;
  auto step = static_cast<std::int32_t>(row);
  if (!pitch.empty() && !parse_integer(pitch, step)) throw Failure("--pitch: " + pitch + " is not a number of bytes");
  pitch_ = step;
  const auto stride = static_cast<std::uint64_t>(std::abs(pitch_));
  length_ = (extent_.height - 1) * stride + row;
  if (stride < row || bytes < length_ || bytes > extent_.height * stride) {
    throw Failure(path_, "has " + std::to_string(bytes) + " bytes, which does not fit " + to_string(extent_) + " " +
                             std::string(name_of(format_)) + " (" + std::to_string(row) +
                             " bytes a row) at a pitch of " + std::to_string(stride) +
                             "; check --size, --format and --pitch");
  }
}

ImageView ImageFile::view() {
  if (!bytes_) {
    bytes_.reset(new std::byte[length_]);
    read_bytes(path_, offset_, {bytes_.get(), length_});
  }
  return take(view_of({bytes_.get(), length_}, extent_, format_, pitch_), path_);
}

Image ImageFile::texel(std::uint32_t x, std::uint32_t y) const {
  if (x >= extent_.width || y >= extent_.height)
    throw Failure(path_,
        "is " + to_string(extent_) + ", so it has no pixel " + to_string(PixelPosition{x, y}) + "; count from 0");
  Image one(1, 1, format_);
  const std::uint64_t row = pitch_ < 0 ? extent_.height - 1 - y : y;
  read_bytes(path_, offset_ + row * static_cast<std::uint64_t>(std::abs(pitch_)) + x * one.bytes().size(),
      {one.view().data, one.bytes().size()});
  return one;
}

}  // namespace gbuf::command
