#include "packages/wheel_file.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "binary/zip_contents.h"
#include "fs/paths.h"
#include "packages/distribution.h"

namespace gpudeps {
namespace {

std::string info_folder_among(const std::vector<ZipMember>& members) {
  Strings folders;
  for (const ZipMember& member : members) {
    const std::string folder = parent_of(member.name);
    if (member.name.ends_with(".dist-info/METADATA") && !has(folder, "/")) add_once(folders, folder);
  }
  if (folders.size() != 1) throw FormatError("it is no wheel: it needs exactly one NAME-VERSION.dist-info/METADATA");
  return folders[0];
}

/// Members below NAME-VERSION.data/KEY go to the folder of the install scheme that has this key.
std::string place_of_member(const std::string& name, const std::string& site, const std::string& prefix) {
  const Strings steps = words(name, "/");
  if (steps.size() < 3 || !steps[0].ends_with(".data")) return normal_path(site + "/" + name);
  const std::map<std::string, std::string> scheme{
      {"data", prefix}, {"scripts", prefix + "/bin"}, {"headers", prefix + "/include"}};
  const auto folder = scheme.find(steps[1]);
  return normal_path((folder != scheme.end() ? folder->second : site) + "/" +
                     join({steps.begin() + 2, steps.end()}, "/"));
}

void hide_distribution(LayeredFileSystem& layer, const Distribution& distribution) {
  read_record(read_text(distribution.info_folder + "/RECORD").value_or(""), [&](const RecordedFile& file) {
    const std::string path = join_path(distribution.site(), file.path);
    if (!is_folder(path)) layer.hide(path);
  });
  layer.hide(distribution.info_folder);
}

/// One of the last three fields of NAME-VERSION-PYTHON-ABI-PLATFORM.whl. It is empty for a wheel that was renamed.
std::string tag_in(const std::string& path, size_t from_end) {
  const std::string name = lower(name_of(path));
  const Strings fields = split(name.substr(0, name.rfind('.')), "-");
  const bool has_tags = fields.size() >= 5 && has(fields[fields.size() - 3], "p");
  return has_tags ? fields[fields.size() - from_end] : "";
}

}  // namespace

bool is_wheel_name(std::string_view path) { return lower(path).ends_with(".whl"); }

WheelFile WheelFile::lay_over(const PythonEnvironment& environment, LayeredFileSystem& layer, const std::string& path,
                              const Region& archive) try {
  const std::vector<ZipMember> members = read_zip(archive);
  const std::string info = info_folder_among(members);
  const std::vector<Region> contents = contents_of(members);
  WheelFile wheel{path, normalise_distribution_name(split(info, "-")[0])};
  if (environment.site_folders.empty()) throw FormatError(environment.prefix + " has no site-packages to put it in");
  const std::string& site = environment.site_folders.front();
  for (const Distribution& installed : distributions_in(environment.site_folders, environment.platform())) {
    if (installed.name == wheel.name) hide_distribution(layer, installed);
  }
  // The wheel's own RECORD has the names that the files have in the archive.
  std::string record;
  for (size_t index = 0; index < members.size(); ++index) {
    const std::string place = place_of_member(members[index].name, site, environment.prefix);
    layer.add(place, {contents[index], members[index].is_executable || parent_of(place).ends_with("/bin")});
    wheel.files.insert(place);
    const std::string listed = is_below(place, site) ? place.substr(site.size() + 1) : place;
    record += fmt::format("\"{}\",,{}\n", replace_all(listed, "\"", "\"\""), members[index].size);
  }
  layer.add(join_path(site, info + "/RECORD"), {Region(record)});
  // No fix may take it for the release of an index.
  const nlohmann::json source{{"url", path}};
  layer.add(join_path(site, info + "/direct_url.json"),
            {Region(source.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace))});
  return wheel;
} catch (const FormatError& error) {
  throw InputError(path + ": " + error.what());
}

std::string WheelFile::other_python(const PythonEnvironment& environment) const {
  const Strings release = split(environment.python, ".");
  const std::string tags = tag_in(path, 3);
  if (release.size() != 2 || tags.empty()) return "";
  const auto fits = [&](const std::string& tag) {
    if (!tag.starts_with("py3") && !tag.starts_with("cp3")) return false;
    const uint64_t minor = to_number(tag.substr(3)).value_or(0);
    const bool also_later = tag.starts_with("py") || tag_in(path, 2) == "abi3" || minor == 0;
    return also_later ? minor <= to_number(release[1]) : minor == to_number(release[1]);
  };
  return std::ranges::any_of(split(tags, "."), fits) ? "" : tags;
}

std::string WheelFile::other_platform(const Cpu& cpu) const {
  const std::string tags = tag_in(path, 1);
  const auto fits = [&](const std::string& tag) {
    return tag.starts_with("any") || (has(tag, "linux") && !has(tag, "musl") && has(tag, "_" + cpu_folder_name(cpu)));
  };
  return std::ranges::any_of(split(tags, "."), fits) ? "" : tags;
}

}  // namespace gpudeps
