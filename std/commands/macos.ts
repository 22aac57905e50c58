// The system tools of macOS.
import type { ProgramSpec } from "./spec.js";

const READS = { does: ["reads"], operands: ["text..."] } as const;
const DESTROYS = { does: ["destroys"], operands: ["text..."] } as const;

const NETWORK_LISTINGS = `listallnetworkservices listnetworkserviceorder listallhardwareports listpreferredwirelessnetworks
  listvalidmedia listvalidMTUrange listVLANs listdevicesthatsupportVLAN listBonds listlocations listpppoeservices getinfo getmacaddress
  getcomputername getdnsservers getsearchdomains getwebproxy getsecurewebproxy getsocksfirewallproxy getftpproxy getautoproxyurl
  getproxybypassdomains getproxyautodiscovery getairportnetwork getairportpower getnetworkserviceenabled getMTU getmedia
  getcurrentlocation getadditionalroutes getv6additionalroutes showBondStatus showpppoestatus printcommands version`;

const specs: readonly ProgramSpec[] = [
  {
    ...READS,
    names: ["sw_vers", "system_profiler", "vm_stat", "ioreg"],
    otherOptions: "harmless",
    examples: { "sw_vers -productVersion": ["reads"] },
  },
  {
    names: ["launchctl"],
    subcommands: [
      {
        ...READS,
        names: ["list", "print", "print-disabled", "print-cache", "blame", "version", "managername", "manageruid",
          "error"],
      },
      { ...READS, names: ["getenv", "export"], does: ["reveals"] },
      { names: ["asuser", "bsexec"], syntax: ["before"], operands: ["text", "command"] },
    ],
    examples: { "launchctl list": ["reads"], "launchctl unload a": ["unknown"] },
  },
  {
    names: ["defaults"],
    syntax: ["single-dash"],
    switches: ["-currentHost", "-g", "-globalDomain"],
    values: ["-app", "-host"],
    subcommands: [{ ...READS, names: ["read", "read-type", "domains", "find"] }, { ...DESTROYS, names: ["delete"] }],
    examples: { "defaults read -g a": ["reads"], "defaults write a b c": ["unknown"] },
  },
  {
    names: ["security"],
    subcommands: [
      {
        ...READS,
        names: ["find-generic-password", "find-internet-password"],
        values: ["-a", "-s", "-l", "-c", "-D", "-r"],
        options: [{ names: ["-w", "-g"], does: ["reveals"] }],
      },
      { ...READS, names: ["dump-keychain", "export"], does: ["reveals"] },
      { ...READS, names: ["find-identity"], switches: ["-v"], values: ["-p", "-s"] },
      { ...READS, names: ["find-certificate"], switches: ["-a", "-p", "-Z", "-m"], values: ["-c", "-e"] },
      {
        ...READS,
        names: ["list-keychains", "default-keychain", "login-keychain", "show-keychain-info"],
        values: ["-d"],
      },
      { ...DESTROYS, names: ["delete-*"] },
    ],
    examples: { "security find-generic-password -s a -w": ["reveals"], "security find-identity -v": ["reads"] },
  },
  {
    names: ["diskutil"],
    syntax: ["single-dash"],
    switches: ["-plist", "-all"],
    subcommands: [
      { ...READS, names: ["list", "info", "information", "activity", "listFilesystems"] },
      { ...DESTROYS, names: ["erase*", "zeroDisk", "randomDisk", "secureErase", "partitionDisk", "reformat",
        "splitPartition", "mergePartitions", "resetFusion"] },
      {
        names: [["apfs", "APFS", "ap"], ["coreStorage", "cs"], ["appleRAID", "ar"]],
        subcommands: [{ ...READS, names: ["list*", "info"] }, { ...DESTROYS, names: ["delete*", "erase*"] }],
      },
    ],
    examples: { "diskutil info -plist disk0": ["reads"], "diskutil apfs deleteVolume disk3s1": ["destroys"] },
  },
  {
    names: ["tmutil"],
    subcommands: [
      {
        ...READS,
        names: ["list*", "destinationinfo", "latestbackup", "machinedirectory", "isexcluded", "status", "version"],
      },
      { ...DESTROYS, names: ["delete*", "thinlocalsnapshots"] },
    ],
    examples: { "tmutil listbackups": ["reads"], "tmutil deletelocalsnapshots a": ["destroys"] },
  },
  {
    ...READS,
    names: ["networksetup"],
    syntax: ["single-dash"],
    switches: NETWORK_LISTINGS.split(/\s+/).map((name) => `-${name}`),
    // It also takes a command without its dash.
    cases: [{ operand: ["set*", "create*", "remove*", "delete*", "add*", "rename*", "order*", "switch*", "*connect*"],
      unknown: true }],
    examples: {
      "networksetup -getdnsservers Wi-Fi": ["reads"],
      "networksetup -setdnsservers Wi-Fi a": ["reads", "unknown"],
    },
  },
  {
    ...READS,
    names: ["pkgutil"],
    switches: [["--pkgs", "--packages"], "--pkgs-plist", "--files", "--pkg-info", "--pkg-info-plist", "--file-info",
      "--file-info-plist", "--export-plist", "--groups", "--groups-plist", "--group-pkgs", "--pkg-groups",
      "--check-signature", "--payload-files", "--only-files", "--only-dirs", "--regexp", "--volume", "-v"],
    examples: { "pkgutil --pkgs": ["reads"], "pkgutil --forget a": ["reads", "unknown"] },
  },
  {
    names: ["plutil"],
    syntax: ["single-dash"],
    options: [{ names: ["-p", "-lint"], does: ["reads"] }],
    operands: ["print..."],
    examples: { "plutil -p a": ["reads", "read a"] },
  },
  {
    ...READS,
    names: ["scutil"],
    switches: ["--dns", "--proxy", "--nwi"],
    values: ["--get"],
    // With no option it takes commands from its input.
    cases: [{ without: ["--dns", "--proxy", "--nwi", "--get"], unknown: true }],
    examples: { "scutil --dns": ["reads"] },
  },
  {
    names: ["pmset"],
    options: [{ names: ["-g"], does: ["reads"] }],
    operands: ["text"],
    examples: { "pmset -g batt": ["reads"] },
  },
  {
    names: ["dscl"],
    does: ["reads"],
    syntax: ["none"],
    operands: ["text..."],
    cases: [
      { at: 1, operandNot: ["-read", "read", "-list", "list", "-search", "search", "-readall"], unknown: true },
      { most: 1, unknown: true },
      { at: 1, operand: ["-delete", "delete"], does: ["destroys"] },
    ],
    examples: { "dscl . -list /Users": ["reads"] },
  },
  {
    names: ["csrutil", "fdesetup"],
    subcommands: [{ names: ["status"], does: ["reads"] }],
    examples: { "csrutil status": ["reads"] },
  },
  {
    names: ["codesign"],
    switches: [["-v", "--verbose"], "--deep", "--strict"],
    options: [{ names: ["-d", "--display", "--verify"], does: ["reads"] }],
    operands: ["list..."],
    examples: { "codesign -dv a": ["reads"] },
  },
  {
    names: ["log"],
    switches: ["--info", "--debug"],
    values: ["--predicate", "--last", "--start", "--end", "--style", "--level", "--process"],
    subcommands: [{ names: ["show", "stream"], does: ["reads"] }, { ...DESTROYS, names: ["erase"] }],
    examples: { "log show --last 1m": ["reads"] },
  },
];

export default specs;
