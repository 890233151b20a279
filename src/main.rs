fn main() -> std::process::ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    return_freed_memory();
    levelsmith::run(std::env::args_os())
}

/// Makes glibc give large blocks back to the system. By default it keeps ever larger ones once some have been freed, so
/// a level's second search would pass the memory cap by up to 40 MiB, and the server would hold on to that.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
fn return_freed_memory() {
    // SAFETY: `mallopt` only sets the allocator's parameters, and no other thread has started that could be reading them.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 4 << 20);
    }
}
