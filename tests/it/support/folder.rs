//! A temporary folder of levels, and the command line run inside it.

use std::fs::{self, File};
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

use super::{PATIENCE, levelsmith, wait_for_exit};

pub struct Folder(TempDir);

impl Folder {
    /// A new folder that holds these files, given as path and text.
    pub fn with(files: &[(&str, &str)]) -> Self {
        // The default prefix starts with a dot, and discovery skips hidden folders.
        let folder = Self(TempDir::with_prefix("levelsmith-").unwrap());
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        if name.is_empty() { self.0.path().to_owned() } else { self.0.path().join(name) }
    }

    pub fn uri(&self, name: &str) -> String {
        file_uri(&self.path(name))
    }

    /// The inverse of [`Self::uri`], for names that need no escapes.
    #[track_caller]
    pub fn name<'a>(&self, uri: &'a str) -> &'a str {
        uri.strip_prefix(&format!("{}/", self.uri(""))).unwrap_or_else(|| panic!("{uri} is outside the folder"))
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn rename(&self, from: &str, to: &str) {
        fs::rename(self.path(from), self.path(to)).unwrap();
    }

    pub fn remove(&self, name: &str) {
        fs::remove_file(self.path(name)).unwrap();
    }

    /// Makes a symbolic link, in place of any file or link of that name.
    #[cfg(unix)]
    pub fn link(&self, name: &str, target: impl AsRef<Path>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, self.path("new-link")).unwrap();
        self.rename("new-link", name);
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = levelsmith();
        command.args(args).current_dir(self.path(""));
        command
    }

    /// Runs `levelsmith` here.
    #[track_caller]
    pub fn run(&self, args: &[&str]) -> Output {
        Output::of(&mut self.command(args), PATIENCE)
    }
}

#[derive(Debug, PartialEq)]
pub struct Output {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    #[track_caller]
    pub fn of(command: &mut Command, limit: Duration) -> Self {
        // Unlike pipes, files never fill up while we wait.
        let (stdout, stderr) = (tempfile::tempfile().unwrap(), tempfile::tempfile().unwrap());
        command.stdin(Stdio::null()).stdout(stdout.try_clone().unwrap()).stderr(stderr.try_clone().unwrap());
        let status = wait_for_exit(&mut command.spawn().expect("levelsmith starts"), limit);
        Self { code: status.code(), stdout: read_back(stdout), stderr: read_back(stderr) }
    }

    /// Asserts the exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "the exit code, after:\n{}{}", self.stdout, self.stderr);
        self
    }

    /// The whole of standard output, as one JSON value.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in {self:#?}"))
    }

    pub fn json_lines(&self) -> Vec<Value> {
        let parse = |line| serde_json::from_str(line).unwrap_or_else(|error| panic!("{error} in {line:?}"));
        self.stdout.lines().map(parse).collect()
    }

    /// Every finding of `validate --json`: errors, then warnings, then hints.
    #[track_caller]
    pub fn findings(&self) -> Vec<Value> {
        let report = self.json();
        ["errors", "warnings", "hints"].iter().flat_map(|key| report[key].as_array().unwrap().clone()).collect()
    }

    /// The findings of `validate --json`, each as its level and rule, sorted.
    #[track_caller]
    pub fn broken_rules(&self) -> Vec<String> {
        let name = |finding: &Value| ["level", "rule"].map(|key| finding[key].as_str().unwrap()).join(" ");
        let mut names: Vec<_> = self.findings().iter().map(name).collect();
        names.sort();
        names
    }

    /// Both streams.
    pub fn printed(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    /// The lines of standard output, each with its words one space apart.
    pub fn rows(&self) -> Vec<String> {
        self.stdout.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    }
}

fn read_back(mut file: File) -> String {
    let mut text = String::new();
    file.rewind().unwrap();
    file.read_to_string(&mut text).expect("the output is UTF-8");
    text
}

fn file_uri(path: &Path) -> String {
    let path = path.to_str().unwrap().replace(std::path::MAIN_SEPARATOR, "/");
    let encode = |byte: u8| match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'.' | b'_' | b'~' | b'/' | b':' => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    };
    format!("file:///{}", path.trim_start_matches('/').bytes().map(encode).collect::<String>())
}
