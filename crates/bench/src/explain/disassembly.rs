//! An executable's functions and their instructions, from nm and objdump.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use super::tools::output;

pub(super) struct Binary {
    path: PathBuf,
    /// In the order of their addresses.
    functions: Vec<Function>,
    /// Rust calls other crates and libraries through a table. By address, the function in each entry.
    entries: HashMap<u64, String>,
}

pub(super) struct Function {
    pub(super) name: String,
    pub(super) start: u64,
    end: u64,
}

#[derive(Debug, PartialEq)]
pub(super) struct Instruction {
    /// From the start of its function.
    pub(super) offset: u64,
    pub(super) text: String,
    /// The offset that it may jump to.
    pub(super) target: Option<u64>,
}

impl Binary {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let symbols = output(
            Command::new("nm")
                .args(["--demangle", "--print-size", "--defined-only", "--numeric-sort"])
                .arg(path),
        )?;
        let functions = Vec::from_iter(symbols.lines().filter_map(function));
        ensure!(
            !functions.is_empty(),
            "the executable has no symbols; leave strip out of its profile"
        );
        let mut binary = Self { path: path.into(), functions, entries: HashMap::new() };
        // A static executable has no such table.
        let relocations =
            output(Command::new("objdump").arg("--dynamic-reloc").arg(path)).unwrap_or_default();
        binary.entries = relocations.lines().filter_map(|line| binary.entry(line)).collect();
        // A place with a name is a variable, and may hold another function by the time it is called.
        for address in symbols.lines().filter_map(|line| hex(line.split(' ').next()?)) {
            binary.entries.remove(&address);
        }
        Ok(binary)
    }

    /// `ADDRESS KIND NAME@VERSION`, or `ADDRESS KIND *ABS*+0xFUNCTION`.
    fn entry(&self, line: &str) -> Option<(u64, String)> {
        let [address, _, value] = Vec::from_iter(line.split_whitespace())[..] else { return None };
        let name = match value.strip_prefix("*ABS*+0x") {
            Some(start) => &self.function_at(hex(start)?)?.name,
            None => value.split('@').next()?,
        };
        Some((hex(address)?, name.into()))
    }

    /// The function around an address.
    pub(super) fn function_at(&self, address: u64) -> Option<&Function> {
        let later = self.functions.partition_point(|function| function.start <= address);
        self.functions[..later].last().filter(|function| address < function.end)
    }

    pub(super) fn instructions(
        &self,
        &Function { start, end, .. }: &Function,
    ) -> Result<Vec<Instruction>> {
        let mut objdump = Command::new("objdump");
        objdump.args(["--disassemble", "--demangle", "--no-show-raw-insn"]);
        if cfg!(any(target_arch = "x86_64", target_arch = "x86")) {
            objdump.args(["-M", "intel"]);
        }
        objdump.arg(format!("--start-address={start}")).arg(format!("--stop-address={end}"));
        Ok(self.parse(&output(objdump.arg(&self.path))?, start))
    }

    fn parse(&self, listing: &str, start: u64) -> Vec<Instruction> {
        // A loop often calls through a register that was loaded before it.
        let mut instructions = Vec::new();
        let mut in_register = HashMap::new();
        for (address, line) in listing.lines().filter_map(|line| line.split_once(":\t")) {
            let Some(offset) = hex(address.trim()).and_then(|address| address.checked_sub(start))
            else {
                continue;
            };
            // An address that objdump has worked out is followed by a name in angle brackets.
            let (code, named) = line.split_once(" <").unwrap_or((line, ""));
            let mut words = Vec::from_iter(code.split_whitespace().filter(|&word| word != "PTR"));
            let address = if named.is_empty() { None } else { words.pop().and_then(hex) };
            let is_of_data = words.last() == Some(&"#");
            words.retain(|&word| word != "#");
            let mut text = words.join(" ");
            let mut target = None;
            let verb = words.first().copied().unwrap_or_default();
            let operands = words.get(1).copied().unwrap_or_default();

            match address {
                Some(address) if is_of_data => match self.entries.get(&address) {
                    Some(name) if verb == "call" || verb == "jmp" => {
                        text = format!("{verb} {name}")
                    }
                    Some(name) => {
                        _ = in_register.insert(operands.split(',').next().unwrap_or_default(), name)
                    }
                    None => {}
                },
                Some(address)
                    if address > start
                        && self.function_at(address).is_some_and(|found| found.start == start) =>
                {
                    target = Some(address - start);
                    text += &format!(" {:x}", address - start);
                }
                Some(_) => text += &format!(" {}", plain(named.strip_suffix('>').unwrap_or(named))),
                None if verb == "call" => {
                    text.extend(in_register.get(operands).map(|name| format!(" ({name})")))
                }
                None => {}
            }
            instructions.push(Instruction {
                offset,
                text: text.replace(',', ", ").replace("  ", " "),
                target,
            });
        }
        instructions
    }
}

/// `ADDRESS SIZE KIND NAME`.
fn function(line: &str) -> Option<Function> {
    let [start, size, "t" | "T" | "w" | "W", name] = Vec::from_iter(line.splitn(4, ' '))[..] else {
        return None;
    };
    let start = hex(start)?;
    Some(Function { name: plain(name).into(), start, end: start + hex(size)? })
}

/// Without what the compiler and the linker add to a name.
fn plain(name: &str) -> &str {
    name.split(".llvm.").next().unwrap_or(name).trim_end_matches("@plt")
}

fn hex(digits: &str) -> Option<u64> {
    u64::from_str_radix(digits, 16).ok()
}

#[test]
fn calls_are_named_and_jumps_are_offsets() {
    let functions = vec![Function { name: "f".into(), start: 0x100, end: 0x200 }];
    let binary =
        Binary { path: PathBuf::new(), functions, entries: [(0x900, "fmaf".into())].into() };
    let listing = "  100:\tmov    r14,QWORD PTR [rip+0x7f9]        # 900 <fmaf@GLIBC_2.2.5>\n  107:\tcall   r14\n\
        10a:\tcall   QWORD PTR [rip+0x7f0]        # 900 <_DYNAMIC+0x10>\n  110:\tcall   300 <<T as a::B>::c>\n  115:\tjne    107 <f+0x7>";
    let instructions = binary.parse(listing, 0x100);
    let texts = Vec::from_iter(instructions.iter().map(|instruction| &*instruction.text));
    assert_eq!(
        texts,
        [
            "mov r14, QWORD [rip+0x7f9]",
            "call r14 (fmaf)",
            "call fmaf",
            "call <T as a::B>::c",
            "jne 7"
        ]
    );
    assert_eq!((instructions[4].offset, instructions[4].target), (0x15, Some(7)));
}
