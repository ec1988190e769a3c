#include "command/sandbox.h"

#include <sys/wait.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "cli/run.h"
#include "loader/process.h"
#include "support/samples.h"
#include "util/quoting.h"

namespace gpudeps::testing {
namespace {

namespace fs = std::filesystem;

std::string calling_code(const Strings& calls, const std::string& name) {
  std::string declarations;
  std::string body;
  for (const std::string& call : calls) {
    declarations += "int " + call + "(void*);\n";
    body += "  if (" + call + "(&result)) return 1;\n";
  }
  return declarations + "int " + name + "(void) {\n  void* result;\n" + body + "  return 0;\n}\n";
}

}  // namespace

std::string quoted_path(const std::string& path) { return " " + shell_word(path); }
std::string rpath(const std::string& folders) {
  return " -Wl,--disable-new-dtags -Xlinker -rpath -Xlinker" + quoted_path(folders);
}
std::string runpath(const std::string& folders) {
  return " -Wl,--enable-new-dtags -Xlinker -rpath -Xlinker" + quoted_path(folders);
}

void Sandbox::SetUp() {
  std::string folder = (fs::canonical(fs::temp_directory_path()) / "gpudeps-XXXXXX").string();
  ASSERT_NE(mkdtemp(folder.data()), nullptr);
  machine = {{{"HOME", folder + "/home"}, {"PATH", folder + "/bin"}}, folder, "node1", folder};

  Host real(Machine{{}, "/", "", ""});
  const Process process(real, host_cpu());
  for (const char* name : {"usr/lib", "usr/lib64"}) {
    fs::create_directories(at(name));
    link(name_of(name), name);
  }
  system_folder = real_path(machine.system_path(process.glibc().default_folders().at(0)));
  for (const char* name : {"libc.so.6", "libdl.so.2", "libm.so.6", "libpthread.so.0", "libutil.so.1", "libz.so.1",
                           "libexpat.so.1", "libffi.so.8"}) {
    link(join_path(system_folder, name), process.locate(name, 0).value_or(name));
  }
}

void Sandbox::TearDown() { fs::remove_all(machine.root); }

std::string Sandbox::write(const std::string& path, const std::string& bytes) const {
  fs::create_directories(parent_of(at(path)));
  fs::remove(at(path));
  std::ofstream(at(path), std::ios::binary) << bytes;
  return at(path);
}

std::string Sandbox::script(const std::string& path, const std::string& lines) const {
  fs::permissions(write(path, "#!/bin/sh\n" + lines + "\n"), fs::perms::owner_all);
  return at(path);
}

std::string Sandbox::link(const std::string& path, const std::string& target) const {
  fs::create_directories(parent_of(at(path)));
  fs::remove(at(path));
  fs::create_symlink(target, at(path));
  return at(path);
}

void Sandbox::remove(const std::string& path) const { ASSERT_GT(fs::remove_all(at(path)), 0U) << path; }

void Sandbox::set_machine_field(const std::string& path, uint16_t elf_machine) const {
  write(real_path(at(path)), bytes_of(path).replace(18, 2, packed(elf_machine)));
}

std::string Sandbox::fake(const std::string& library, const std::string& version, const std::string& prefix,
                          const Strings& options) const {
  Strings command{CMAKE_PROGRAM, "-DLIBRARY=" + library, "-DVERSION=" + version, "-DCACHE=" FAKES_FOLDER};
  if (!prefix.empty()) command.push_back("-DPREFIX=" + at(prefix));
  for (const std::string& option : options) command.push_back("-D" + option);
  append(command, {"-P", SOURCE_FOLDER "/tests/support/fake_install.cmake"});
  const Outcome made = shell(shell_words(command));
  EXPECT_EQ(made.status, 0) << made.err;
  return at(prefix) + "/lib";
}

std::string Sandbox::venv(const std::string& name, const std::string& interpreter_flags) const {
  write(name + "/pyvenv.cfg", "home = /nowhere/bin\r\ninclude-system-site-packages = false\r\nversion = 3.11.7\r\n");
  program(name + "/bin/python3", {}, interpreter_flags);
  write(name + "/lib/python3.11/site-packages/pip/__init__.py", "");
  return at(name + "/lib/python3.11/site-packages");
}

std::string Sandbox::wheel(const std::string& site, const std::string& library, const std::string& version,
                           const std::string& cuda, const Strings& options) const {
  Strings all{"NAMES=wheel", "CUDA=" + cuda + ".0"};
  append(all, options);
  std::string folder = fake(library, version, site + "/nvidia/" + library, all);
  std::string record;
  for (const std::string& name : names_in(folder)) {
    const std::string bytes = bytes_of(join_path(folder, name));
    record.append("nvidia/" + library + "/lib/")
        .append(name)
        .append(",sha256=" + std::to_string(std::hash<std::string>()(bytes)));
    record.append("," + std::to_string(bytes.size()) + "\r\n");
  }
  distribution(site, "nvidia_" + library + "_cu" + cuda, version, "", record);
  return folder;
}

std::string Sandbox::distribution(const std::string& site, const std::string& name, const std::string& version,
                                  const std::string& metadata, const std::string& record) const {
  const std::string info = join_path(site, name + "-" + version + ".dist-info");
  write(info + "/METADATA", "Metadata-Version: 2.1\nName: " + name + "\nVersion: " + version + "\n" + metadata);
  write(info + "/RECORD", record);
  return at(info);
}

void Sandbox::torch_build(const std::string& site, const std::string& version, const Strings& architectures,
                          const std::string& arguments) const {
  for (const std::string& old : glob_below(site, "torch*")) {
    if (name_of(old) == "torch" || name_of(old).starts_with("torch-")) remove(old);
  }
  const std::string tag = split(version, "+").back();
  const bool is_for_cuda = tag.starts_with("cu");
  const std::string cuda = is_for_cuda ? "'" + tag.substr(2, 2) + "." + tag.substr(4) + "'" : "None";
  write(site + "/torch/__init__.py", "");
  write(site + "/torch/version.py", "cuda: Optional[str] = " + cuda + "\nhip = None\n");
  const std::string main = shared(site + "/torch/lib/libtorch_" + (is_for_cuda ? "cuda.so" : "cpu.so"), {}, arguments);
  if (is_for_cuda) with_code(main, architectures);
  shared(site + "/torch/_C.abi3.so", {}, quoted_path(main) + rpath("$ORIGIN/lib"));
  distribution(site, "torch", version, "", "torch/_C.abi3.so,,\ntorch/lib/" + name_of(main) + ",,\n");
}

std::string Sandbox::compile(const std::string& path, const std::string& code, const std::string& arguments) const {
  fs::create_directories(parent_of(at(path)));
  const Outcome made = shell("cc" + quoted_path(write("source.c", code)) + " -o" + quoted_path(at(path)) +
                             " -Wl,--no-as-needed,--allow-shlib-undefined " + arguments);
  EXPECT_EQ(made.status, 0) << made.err;
  return at(path);
}

std::string Sandbox::shared(const std::string& path, const Strings& calls, const std::string& arguments) const {
  return compile(path, calling_code(calls, "entry"), "-shared -fPIC -Wl,-soname," + name_of(path) + " " + arguments);
}

std::string Sandbox::program(const std::string& path, const Strings& calls, const std::string& arguments) const {
  return compile(path, calling_code(calls, "main"), arguments);
}

std::string Sandbox::with_code(const std::string& file, const Strings& architectures) const {
  const std::string section = ".nv_fatbin=" + write("code", fatbin(architectures));
  EXPECT_EQ(shell(shell_words({"objcopy", "--add-section", section, file})).status, 0);
  return file;
}

void Sandbox::nvidia_gpu(const std::string& capability, const std::string& driver) const {
  const std::string card = "sys/bus/pci/devices/0000:01:00.0/";
  write(card + "vendor", "0x10de\n");
  write(card + "class", "0x030200\n");
  link(card + "driver", "../../drivers/nvidia");
  for (const std::string module : {"nvidia", "nvidia_uvm"}) write("sys/module/" + module + "/initstate", "live\n");
  write("sys/module/nvidia/version", driver + "\n");
  for (const std::string node : {"nvidiactl", "nvidia0", "nvidia-uvm"}) write("dev/" + node, "");
  shared(system_folder + "/libcuda.so." + driver, {}, "-Wl,-soname,libcuda.so.1");
  link(system_folder + "/libcuda.so.1", "libcuda.so." + driver);
  script("bin/nvidia-smi", "echo '" + capability + ", " + driver + ", GPU-0'");
}

Outcome Sandbox::shell(const std::string& line) const {
  Strings command{"env", "-i"};
  for (const auto& [name, value] : machine.environment) {
    command.push_back(name + "=" + (name == "PATH" ? value + ":" + Machine::current().get("PATH") : value));
  }
  append(command, {"sh", "-c", line});
  const std::string whole = "cd" + quoted_path(machine.working_folder) + " && " + shell_words(command) +
                            " </dev/null >" + quoted_path(at(".out")) + " 2>" + quoted_path(at(".err"));
  const int status = std::system(whole.c_str());  // NOLINT(bugprone-command-processor): a shell is what is wanted
  return {WEXITSTATUS(status), bytes_of(".out"), bytes_of(".err")};
}

bool Sandbox::works(const std::string& path) const { return shell(shell_word(at(path))).status == 0; }

void Sandbox::apply_fix(const Json& finding) {
  const std::string fix = finding.at("fix");
  ASSERT_THAT(fix, Not(StartsWith("#")));
  const Outcome pasted = shell("{ " + fix + "; } >&2 && env -0");
  ASSERT_EQ(pasted.status, 0) << fix << "\n" << pasted.err;
  std::erase_if(machine.environment, [](const auto& variable) { return variable.first.starts_with("LD_"); });
  for (const std::string& pair : words(pasted.out, std::string_view("\0", 1))) {
    const std::string name = pair.substr(0, pair.find('='));
    if (name.starts_with("LD_") || name == "GLIBC_TUNABLES") set(name, pair.substr(name.size() + 1));
  }
}

void Sandbox::while_closed(const std::string& path, const std::function<void()>& check) const {
  chmod(machine.root.c_str(), 0755);
  chmod(at(path).c_str(), 0);
  // Root may read anything, so the command runs as nobody.
  const bool is_root = getuid() == 0;
  ASSERT_TRUE(!is_root || setresuid(65534, 65534, 0) == 0);
  check();
  ASSERT_TRUE(!is_root || setresuid(0, 0, 0) == 0);
  chmod(at(path).c_str(), 0755);
}

Outcome Sandbox::gpudeps(const Strings& arguments, const std::string& input) const {
  std::istringstream in(input);
  std::ostringstream out;
  std::ostringstream err;
  Console console{in, {out, 0, false}, {err, 0, false}};
  const int status = run(arguments, machine, console);
  return {status, out.str(), err.str()};
}

MemoryFileSystem Sandbox::memory_copy() const {
  MemoryFileSystem memory;
  memory.copy_from_host(machine.root);
  memory.copy_from_host(usual_loader(host_cpu()));
  return memory;
}

Outcome Sandbox::in_memory(const Strings& arguments, const std::string& input) const {
  const MemoryFileSystem memory = memory_copy();
  const UseFileSystem use(memory);
  fs::rename(machine.root, machine.root + ".away");
  const Outcome outcome = gpudeps(arguments, input);
  fs::rename(machine.root + ".away", machine.root);
  return outcome;
}

Json Sandbox::report(Strings arguments, const std::string& input) const {
  arguments.emplace_back("--json");
  const Outcome outcome = gpudeps(arguments, input);
  EXPECT_EQ(std::ranges::count(outcome.out, '\n'), 1) << outcome.err;
  Json parsed = Json::parse(outcome.out);
  EXPECT_EQ(parsed.at("schema"), 1);
  if (parsed.contains("findings")) {
    const auto is_error = [](const Json& finding) { return finding.at("severity") == "error"; };
    EXPECT_EQ(outcome.status, std::ranges::any_of(parsed["findings"], is_error) ? 1 : 0);
  }
  return parsed;
}

Strings Sandbox::diagnosis(const Strings& paths) const {
  Strings arguments{"doctor"};
  append(arguments, paths);
  Strings found;
  const Json whole = report(arguments);
  for (const Json& finding : whole.at("findings")) {
    if (finding["code"] == "unknown-hardware") continue;
    found.push_back(finding["severity"].get<std::string>() + ":" + finding["code"].get<std::string>());
  }
  return found;
}

Strings Sandbox::alarms(const Strings& paths) const {
  Strings found = diagnosis(paths);
  std::erase_if(found, [](const std::string& finding) { return finding.starts_with("note:"); });
  return found;
}

Json Sandbox::only_alarm(const std::string& code, const Strings& paths) const {
  Strings arguments{"doctor"};
  append(arguments, paths);
  const Json findings = report(arguments).at("findings");
  EXPECT_THAT(alarms(paths), ElementsAre(::testing::EndsWith(":" + code))) << findings.dump(1);
  return findings.at(0);
}

Json Sandbox::only_problem(const Strings& paths) const {
  Strings arguments{"doctor"};
  append(arguments, paths);
  const Json findings = report(arguments).at("findings");
  for (const Json& finding : findings) EXPECT_EQ(finding["problem"] == 1, finding["severity"] != "note") << findings;
  return findings.at(0);
}

std::string Sandbox::verdict_on(const std::string& name, const Strings& paths) const {
  Strings arguments{"doctor"};
  append(arguments, paths);
  const Json whole = report(arguments);
  for (const Json& verdict : whole.at("verdicts")) {
    if (name_of(verdict["name"].get<std::string>()) != name) continue;
    const std::string because = verdict["because"].is_null() ? "-" : verdict["because"];
    return join({verdict["starts"].dump(), verdict["uses_gpu"].dump(), because}, " ");
  }
  return "none";
}

Strings Sandbox::loads(const std::string& subject) const {
  Strings found;
  const Json whole = report({"why", subject});
  for (const Json& load : whole.at("loads")) {
    Strings fields;
    for (const char* key : {"name", "version", "via"})
      fields.push_back(load[key].is_null() ? "-" : load[key].get<std::string>());
    found.push_back(join(fields, " "));
  }
  return found;
}

}  // namespace gpudeps::testing
