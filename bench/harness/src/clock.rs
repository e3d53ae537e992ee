//! Processor time on Linux, and the wall clock elsewhere.

use std::time::Duration;

/// This thread's time on a processor: page faults count, and waiting while other programs run does not.
#[cfg(target_os = "linux")]
pub(crate) fn processor_time() -> Duration {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn processor_time() -> Duration {
    use std::time::Instant;

    static START: std::sync::LazyLock<Instant> = std::sync::LazyLock::new(Instant::now);
    START.elapsed()
}

/// The user and system time of the processes that this one has waited for, and of theirs.
#[cfg(target_os = "linux")]
pub(crate) fn children_time() -> Duration {
    // SAFETY: all zeros is a valid `rusage`, and the call only writes to it.
    let usage = unsafe {
        let mut usage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage);
        usage
    };
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, 1000 * time.tv_usec as u32);
    duration(usage.ru_utime) + duration(usage.ru_stime)
}

#[cfg(not(target_os = "linux"))]
pub(crate) use processor_time as children_time;
