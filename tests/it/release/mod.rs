//! What a release must survive, and what it promises to keep.

#[cfg(target_os = "linux")]
mod disk_events;
mod frozen;
mod install;
#[cfg(target_os = "linux")]
mod killed;
#[cfg(target_os = "linux")]
mod limits;
mod offered;
mod real_files;
#[cfg(unix)]
mod rewriting;
#[cfg(target_os = "linux")]
mod soak;
mod surface;
#[cfg(unix)]
mod unreadable;

/// `levelsmith` in a folder, under the limits that each option of the shell's `ulimit` sets.
#[cfg(target_os = "linux")]
fn limited(folder: &crate::support::Folder, limits: &[&str], args: &[&str]) -> std::process::Command {
    let plain = folder.command(args);
    let prelude: String = limits.iter().map(|limit| format!("ulimit {limit} && ")).collect();
    let mut shell = std::process::Command::new("sh");
    shell.arg("-c").arg(format!("{prelude}exec \"$0\" \"$@\"")).arg(plain.get_program()).args(args);
    for (name, _) in plain.get_envs().filter(|(_, value)| value.is_none()) {
        shell.env_remove(name);
    }
    shell.current_dir(folder.path(""));
    shell
}
