//! The memory limit of the Linux container that the process runs in.

use std::path::Path;
use std::sync::OnceLock;

/// The tightest memory limit among this process's control groups.
pub fn memory_limit() -> Option<usize> {
    static LIMIT: OnceLock<Option<usize>> = OnceLock::new();
    let read = |file: &Path| std::fs::read_to_string(file).ok();
    *LIMIT.get_or_init(|| cfg!(target_os = "linux").then(|| tightest_limit(read)).flatten())
}

/// A group is bound by its ancestors' limits too. A container often sees its own group as the root.
fn tightest_limit(read: impl Fn(&Path) -> Option<String>) -> Option<usize> {
    let memberships = read(Path::new("/proc/self/cgroup"))?;
    let limits = memberships.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (mount, files): (_, &[&str]) = match controllers {
            "" => ("/sys/fs/cgroup", &["memory.max", "memory.high"]),
            _ if controllers.split(',').any(|name| name == "memory") => {
                ("/sys/fs/cgroup/memory", &["memory.limit_in_bytes"])
            }
            _ => return None,
        };
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        let files = groups.flat_map(|group| files.iter().map(move |file| Path::new(mount).join(group).join(file)));
        files.filter_map(|file| read(&file)?.trim().parse::<usize>().ok()).min()
    });
    limits.min()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limit_with(memberships: &str, files: &[(&str, &str)]) -> Option<usize> {
        tightest_limit(|path| match path.strip_prefix("/sys/fs/cgroup") {
            Ok(name) => files.iter().find(|file| Path::new(file.0) == name).map(|file| file.1.to_owned()),
            Err(_) => Some(memberships.to_owned()),
        })
    }

    #[test]
    fn an_ancestor_can_be_tighter() {
        let files = [("pod/app/memory.max", "max\n"), ("pod/app/memory.high", "900\n"), ("pod/memory.max", "500\n")];
        assert_eq!(limit_with("0::/pod/app\n", &files), Some(500));
        assert_eq!(limit_with("0::/pod/app\n", &files[..2]), Some(900));
        assert_eq!(limit_with("0::/pod/app\n", &files[..1]), None);
    }

    #[test]
    fn the_first_version_is_read_whether_or_not_the_group_is_the_root() {
        let memberships = "5:cpu,cpuacct:/other\n4:memory:/docker/app\n";
        assert_eq!(limit_with(memberships, &[("memory/memory.limit_in_bytes", "700\n")]), Some(700));
        assert_eq!(limit_with(memberships, &[("memory/docker/app/memory.limit_in_bytes", "300\n")]), Some(300));
        assert_eq!(limit_with(memberships, &[("memory/other/memory.limit_in_bytes", "300\n")]), None);
    }
}
