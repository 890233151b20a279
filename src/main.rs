fn main() -> std::process::ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    return_freed_memory();
    levelsmith::run(std::env::args_os())
}

/// Makes glibc give large blocks back to the system. By default it keeps ever larger ones once some have been freed, so
/// a level's second search would pass the memory cap by up to 40 MiB, and the server would hold on to that.
///
/// It also keeps freed memory in each of up to eight arenas a core, so the server would grow as its short-lived threads
/// came to use them all. Two a core still give each working thread its own.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
fn return_freed_memory() {
    let arenas = 2 * std::thread::available_parallelism().map_or(1, usize::from);
    // SAFETY: `mallopt` only sets the allocator's parameters, and no other thread has started that could be reading them.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 4 << 20);
        libc::mallopt(libc::M_ARENA_MAX, arenas.try_into().unwrap_or(libc::c_int::MAX));
    }
}
