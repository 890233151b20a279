//! The hardware: its name, its cores, and the memory that a process takes. Most of this needs Linux.

use std::process::{self, Command};
use std::{fs, thread};

use crate::measure::timed;
use crate::outside;

pub fn describe() -> String {
    let processor = field("/proc/cpuinfo", "model name").unwrap_or_else(|| std::env::consts::ARCH.to_owned());
    let node = outside::node().map(|mut node| format!(", Node {}", timed(node.arg("--version")).0.stdout.trim()));
    format!("Measured on {processor}, {} cores, {}{}.", cores(), std::env::consts::OS, node.unwrap_or_default())
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// While this lives, the benchmark and every process that it starts share one core.
pub struct OneCore {
    allowed: String,
}

impl OneCore {
    pub fn pin() -> Result<Self, String> {
        let allowed = field("/proc/self/status", "Cpus_allowed_list").ok_or("only Linux can pin a process")?;
        run_on(allowed.rsplit([',', '-']).next().unwrap())?;
        Ok(Self { allowed })
    }

    /// For a measurement that is still worth having where nothing can be pinned.
    pub fn pin_or_warn() -> Option<Self> {
        Self::pin().inspect_err(|reason| println!("\nThese ran on all cores, because {reason}.")).ok()
    }
}

impl Drop for OneCore {
    fn drop(&mut self) {
        run_on(&self.allowed).expect("the cores are given back");
    }
}

fn run_on(cores: &str) -> Result<(), String> {
    let output = Command::new("taskset").args(["-pc", cores, &process::id().to_string()]).output();
    output.is_ok_and(|output| output.status.success()).then_some(()).ok_or("`taskset` is missing or failed".to_owned())
}

/// The most bytes that were resident in one run of a command, which must reach a verdict.
pub fn peak_bytes(command: &Command) -> Result<f64, String> {
    peak_bytes_with_exit(command, 1)
}

/// As [`peak_bytes`], for a command that may also meet files which do not load.
pub fn peak_bytes_of_any_end(command: &Command) -> Result<f64, String> {
    peak_bytes_with_exit(command, 2)
}

fn peak_bytes_with_exit(command: &Command, highest_code: i32) -> Result<f64, String> {
    let mut time = Command::new("time");
    time.args(["-f", "%M"]).arg(command.get_program()).args(command.get_args());
    let missing = || "GNU `time` is not installed".to_owned();
    let output = time.output().map_err(|_| missing())?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    let kibibytes: f64 = stderr.lines().last().and_then(|line| line.parse().ok()).ok_or_else(missing)?;
    assert!(output.status.code().is_some_and(|code| code <= highest_code), "{command:?} failed: {stderr}");
    Ok(kibibytes * 1024.0)
}

#[derive(Clone, Copy)]
pub struct Resident {
    pub now: f64,
    pub peak: f64,
}

/// The bytes of a running process.
pub fn resident(pid: u32) -> Result<Resident, String> {
    let bytes = |name| {
        let kibibytes = field(&format!("/proc/{pid}/status"), name).ok_or("only Linux tells a process's memory")?;
        Ok::<_, String>(kibibytes.trim_end_matches(" kB").parse::<f64>().unwrap() * 1024.0)
    };
    Ok(Resident { now: bytes("VmRSS")?, peak: bytes("VmHWM")? })
}

fn field(file: &str, name: &str) -> Option<String> {
    let text = fs::read_to_string(file).ok()?;
    let (_, value) = text.lines().filter_map(|line| line.split_once(':')).find(|(key, _)| key.trim() == name)?;
    Some(value.trim().to_owned())
}
