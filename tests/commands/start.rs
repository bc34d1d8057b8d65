//! What every command has in common.

use crate::{Desk, ONE_MOVE};

#[cfg(any(target_os = "linux", not(feature = "editor")))]
#[test]
fn with_no_editor_to_open_the_message_points_to_the_subcommands() {
    let run = Desk::with(&[]).run("");
    let reason = if cfg!(feature = "editor") { "no display" } else { "built without it" };
    assert_eq!(run.status, Some(2));
    assert!(run.stderr.contains(reason) && run.stderr.contains("cluefall sim"), "{run:?}");
}

#[test]
fn every_help_has_examples() {
    for command in ["", "play", "sim"] {
        assert!(Desk::with(&[]).output(&format!("{command} --help")).contains("Examples:\n  cluefall"));
    }
}

#[test]
fn bad_arguments_are_named_and_give_status_2() {
    let desk = Desk::with(&[("a.ron", ONE_MOVE)]);
    for (arguments, blamed) in [
        ("play a.ron c1+c2", "not a move"),
        ("smi a.ron --runs 5", "`smi` is not a command"),
        ("sim", "<LEVEL>"),
        ("sim a.ron --bot clever", "priority"),
        ("sim a.ron --runs 0", "--runs"),
        ("sim a.ron --threads 0", "--threads"),
        ("sim a.ron --horizon 4000000000", "--horizon"),
        ("sim a.ron --json --csv", "--csv"),
    ] {
        let run = desk.run(arguments);
        assert!(run.status == Some(2) && run.stdout.is_empty() && run.stderr.contains(blamed), "{run:?}");
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let desk = Desk::with(&[("a.ron", ONE_MOVE)]);
    for arguments in ["play a.ron", "sim a.ron --runs 5 --json"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        // More than a pipe holds, in case a process that another test is starting still has its other end.
        let long = format!(
            "{arguments} {}",
            if arguments.starts_with("play") { "a1 " } else { "a.ron " }.repeat(2000)
        );
        let output = desk.command(&long).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &[][..]), "{arguments}");
    }
}
