// Disks, volumes and file systems.
import type { ProgramSpec } from "./spec.js";

const READS = { does: ["reads"], operands: ["text..."] } as const;
const DESTROYS = { does: ["destroys"], operands: ["text..."] } as const;
const LVM_REMOVALS = ["lvremove", "vgremove", "pvremove", "lvreduce", "vgreduce", "pvcreate"];
const LVM_LISTINGS = ["lvs", "vgs", "pvs", "lvdisplay", "vgdisplay", "pvdisplay"];
const LVM_TEST = { names: ["-t", "--test"], dryRun: true } as const;

const specs: readonly ProgramSpec[] = [
  {
    ...DESTROYS,
    names: ["mkfs", "mke2fs", "mkswap", "mkdosfs", "mkntfs", "newfs", "newfs_apfs", "newfs_hfs", "newfs_msdos",
      "blkdiscard"],
    examples: { "mkfs.ext4 /dev/sda1": ["destroys"] },
  },
  {
    ...READS,
    names: ["wipefs"],
    syntax: ["abbreviates"],
    switches: [["-f", "--force"]],
    options: [
      { names: ["-a", "--all"], does: ["destroys"] },
      { names: ["-o", "--offset"], value: "text", does: ["destroys"] },
      { names: ["-n", "--no-act"], dryRun: true },
    ],
    examples: { "wipefs /dev/sda": ["reads"], "wipefs -af /dev/sda": ["destroys"] },
  },
  {
    ...DESTROYS,
    names: ["fdisk", "sfdisk", "gdisk", "cfdisk"],
    options: [{ names: ["-l", "--list", "--dump"], does: ["reads"] }],
    examples: { "fdisk -l": ["reads"], "fdisk /dev/sda": ["destroys"] },
  },
  {
    ...READS,
    names: ["sgdisk"],
    switches: [["-p", "--print"], ["-v", "--verify"]],
    options: [{ names: ["-Z", "--zap-all", "-z", "--zap", "-o", "--clear", "-d", "--delete"], does: ["destroys"] }],
    examples: { "sgdisk -Z /dev/sda": ["destroys"] },
  },
  {
    ...READS,
    names: ["parted"],
    switches: [["-s", "--script"], ["-l", "--list"], "-m"],
    cases: [
      { operand: ["rm", "mk*", "resize*"], does: ["destroys"] },
      { operandNot: ["/dev/*", "print", "free", "unit", "s", "B", "MB", "GB", "MiB", "GiB"], unknown: true },
      { most: 1, without: ["-l"], unknown: true },
    ],
    examples: { "parted /dev/sda print": ["reads"], "parted /dev/sda rm 1": ["destroys", "unknown"] },
  },
  { ...READS, names: ["blkid"], values: ["-o", "-s", "-t", "-L", "-U"], examples: { blkid: ["reads"] } },
  {
    names: ["mount"],
    does: ["reads"],
    switches: ["-l", "-v"],
    values: ["-t"],
    examples: { mount: ["reads"], "mount a b": ["reads", "unknown"] },
  },
  {
    ...DESTROYS,
    names: LVM_REMOVALS,
    switches: [["-f", "--force"], ["-y", "--yes"]],
    options: [LVM_TEST],
    examples: { "lvremove -f a/b": ["destroys"] },
  },
  {
    ...READS,
    names: LVM_LISTINGS,
    switches: ["-a", "-v", "-m", "--noheadings"],
    values: ["-o", "--units"],
    examples: { "lvs -a": ["reads"] },
  },
  {
    names: ["lvresize"],
    options: [LVM_TEST],
    values: [["-L", "--size", "-l", "--extents"]],
    operands: ["text..."],
    cases: [{ option: ["-L"], valueNot: ["+*"], does: ["destroys"] }],
    examples: { "lvresize -L -1G a/b": ["destroys"] },
  },
  {
    names: ["lvm"],
    syntax: ["before"],
    operands: ["command"],
    examples: { "lvm lvremove a/b": ["destroys", "run lvremove", "unknown"] },
  },
  {
    names: ["zfs", "zpool"],
    subcommands: [
      { ...READS, names: ["list", "get", "status", "iostat", "history", "holds", "diff", "version"],
        switches: ["-H", "-p", "-r", "-v", "-x"],
        values: ["-o", "-t", "-s", "-S", "-d"] },
      {
        ...DESTROYS,
        names: ["destroy", "rollback", "labelclear"],
        switches: ["-r", "-R", "-f", "-v"],
        options: [{ names: ["-n"], dryRun: true }],
      },
    ],
    examples: { "zfs list -t snapshot": ["reads"], "zfs destroy -r a": ["destroys"], "zfs destroy -nv a": ["reads"] },
  },
  {
    names: ["btrfs"],
    subcommands: [
      {
        names: [["subvolume", "subvol", "sub"], ["filesystem", "fi"], ["device", "dev"], "rescue"],
        subcommands: [
          { ...READS, names: ["list", "show", "df", "usage"] },
          { ...DESTROYS, names: ["del*", "remove", "zero-log"] },
        ],
      },
      {
        names: ["check"],
        operands: ["text"],
        options: [{ names: ["--repair", "--init-extent-tree"], does: ["destroys"] }],
      },
    ],
    examples: { "btrfs subvolume delete a": ["destroys"] },
  },
  {
    names: ["mdadm"],
    options: [
      { names: ["-D", "--detail", "-E", "--examine", "-Q", "--query"], does: ["reads"] },
      {
        names: ["--zero-superblock", "-C", "--create", "-S", "--stop", "-r", "--remove", "-f", "--fail", "-G",
          "--grow"],
        does: ["destroys"],
      },
    ],
    switches: ["--scan"],
    operands: ["text..."],
    examples: { "mdadm --detail /dev/md0": ["reads"], "mdadm --zero-superblock /dev/sda": ["destroys"] },
  },
  {
    names: ["cryptsetup", "dmsetup", "nvme"],
    subcommands: [
      { ...READS, names: ["status", "ls", "list", "info", "smart-log"] },
      { ...DESTROYS, names: ["luksFormat", "luksErase", "erase", "luksKillSlot", "luksRemoveKey", "remove",
        "remove_all", "wipe_table", "format", "sanitize"] },
    ],
    examples: { "cryptsetup luksFormat /dev/sda": ["destroys"] },
  },
  { names: ["badblocks", "fastboot"], options: [{ names: ["-w"], does: ["destroys"] }],
    examples: { "badblocks -w": ["destroys"] } },
];

export default specs;
