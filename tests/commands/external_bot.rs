//! Bots that play over standard input and output.
//!
//! A bot and its children share our standard error, so that pipe closes only once every one of them has ended.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::channel;
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::boards::{HOUSE, TWO_BOARDS};
use crate::{ONE_MOVE, OPEN_BOARD, Run, TestDir};

const EXAMPLE: &str = include_str!("../../assets/bots/example.py");
/// A child process that would outlast the test's timeout.
const CHILD: &str = "sleep 100 >/dev/null &";

fn start(dir: &TestDir, flags: &str, bot: &str) -> Child {
    let mut command = dir.command(&format!("sim a.ron {flags} --bot-command"));
    command.arg(bot).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[track_caller]
fn once_all_have_ended<T: Send + 'static>(read_to_end: impl FnOnce() -> T + Send + 'static) -> T {
    let (done, ended) = channel();
    thread::spawn(move || done.send(read_to_end()));
    ended.recv_timeout(Duration::from_secs(60)).expect("a process was left behind")
}

#[track_caller]
fn run(dir: &TestDir, flags: &str, bot: &str) -> Run {
    let child = start(dir, flags, bot);
    let output = once_all_have_ended(|| child.wait_with_output().unwrap());
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code(), stdout, stderr }
}

#[test]
fn the_example_beats_random_and_plays_the_same_on_any_threads() {
    let dir = TestDir::with(&[("a.ron", OPEN_BOARD), ("bot.py", EXAMPLE)]);
    let on = |threads: u8| {
        run(&dir, &format!("--bot random --runs 60 --json --threads {threads}"), "python3 bot.py")
    };
    let one = on(1);
    let wins = |line| serde_json::from_str::<Value>(line).unwrap()["wins"].as_u64().unwrap();
    assert!(
        matches!(one.stdout.lines().map(wins).collect::<Vec<_>>()[..], [random, ours] if ours > random + 10),
        "{one:?}"
    );
    assert_eq!(one.stdout, on(3).stdout);
}

#[test]
fn the_example_beats_random_at_collapse_and_link() {
    for input in ["collapse", "link"] {
        let dir = TestDir::with(&[
            ("a.ron", &OPEN_BOARD.replace("classic", input).replace("Red, 12", "Red, 8")),
            ("bot.py", EXAMPLE),
        ]);
        let run = run(&dir, "--bot random --runs 60 --json --threads 1", "python3 bot.py");
        let wins = |line| serde_json::from_str::<Value>(line).unwrap()["wins"].as_u64().unwrap();
        let wins: Vec<_> = run.stdout.lines().map(wins).collect();
        assert!(matches!(wins[..], [random, ours] if ours > random + 10), "{input}: {run:?}");
    }
}

#[test]
fn a_bot_may_tap_any_cell_of_a_group_and_draw_any_path() {
    let level = |input: &str| {
        let rows = format!(r#""{}","#, "r ".repeat(16)).repeat(16);
        format!(
            r#"Match3(rules: "{input}", colors: {{Red: 1, Blue: 1}}, limit: Moves(1), goals: [Collect(Red, 256)], board: [{rows}])"#
        )
    };
    let column = |x: u8| {
        (1..=16)
            .map(move |y| format!("{}{}", char::from(b'a' + x), if x.is_multiple_of(2) { y } else { 17 - y }))
    };
    let every_cell = (0..16).flat_map(column).collect::<Vec<_>>().join("-");
    for (input, answer) in [("collapse", "k13"), ("link", &every_cell)] {
        let dir = TestDir::with(&[("a.ron", &level(input))]);
        let run = run(&dir, "--runs 2 --json", &format!("while read -r line; do echo {answer}; done"));
        assert!(run.stdout.contains(r#""wins":2"#), "{run:?}");
    }
    let run = run(&TestDir::with(&[("a.ron", &level("link"))]), "--runs 1", "echo a1-c1; sleep 100");
    assert!(
        run.stderr.contains("not legal: the path is broken") && run.stderr.contains("and others"),
        "{run:?}"
    );
}

#[test]
fn a_bot_is_told_of_each_board_as_it_comes() {
    let dir = TestDir::with(&[("a.ron", TWO_BOARDS), ("house.ron", HOUSE), ("bot.py", EXAMPLE)]);
    dir.amend("a.ron", "Yellow, 6", "Yellow, 600");
    let run = run(&dir, "--runs 2 --horizon 3 --threads 1", "tee told | python3 bot.py");
    assert_eq!(run.status, Some(0), "{run:?}");
    let summary = |line| {
        let request: Value = serde_json::from_str(line).unwrap();
        json!([request["board_index"], request["liquid"], request["level"]["routes"]])
    };
    let game = [json!([0, 0, []]), json!([1, 1, [["a1", "b1", "c1"]]]), json!([1, 1, null])];
    assert_eq!(Vec::from_iter(dir.text("told").lines().map(summary)), [game.clone(), game].concat());
}

#[test]
fn a_bot_is_told_the_board_and_nothing_of_the_limit_or_the_queues() {
    let told = |level: &str| {
        let dir = TestDir::with(&[("a.ron", level)]);
        let bot =
            format!(r#"{CHILD} while read -r line; do all="$line"; echo c2-c1; done; echo "$all" > told"#);
        assert_eq!(run(&dir, "--runs 1", &bot).status, Some(0));
        serde_json::from_slice::<Value>(&fs::read(dir.0.path().join("told")).unwrap()).unwrap()
    };
    let request = told(ONE_MOVE);
    assert_eq!(request["board"], json!(["r r g", "b y r"]));
    assert_eq!(request["goals"], json!([{"kind": "collect", "what": "red", "left": 3}]));
    assert_eq!(request["legal_moves"], json!(["c1-c2"]));
    assert_eq!(request["level"]["exits"], json!(["a2", "b2", "c2"]));
    assert_eq!(
        request,
        told(
            &ONE_MOVE.replace("Moves(3)", "Moves(9)").replace("\"p\"", "\"w o\"").replace("Red: 1", "Red: 4")
        )
    );
}

#[test]
fn an_answer_may_be_printed_in_any_ordinary_way() {
    let dir = TestDir::with(&[("a.ron", ONE_MOVE)]);
    let wins = |answer: &str| {
        let run = run(
            &dir,
            "--runs 3 --threads 1 --json",
            &format!("while read -r line; do printf '{answer}'; done"),
        );
        serde_json::from_str::<Value>(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"))["wins"].clone()
    };
    for answer in [
        r"\357\273\277C1-C2\r\n",
        r"\n \t\n\tc1-c2  \n\n",
        r"\377\376c\0001\000-\000c\0002\000\r\000\n\000",
        r"\376\377\000c\0001\000-\000c\0002\000\n",
    ] {
        assert_eq!(wins(answer), 3, "{answer}");
    }
}

#[test]
fn a_bot_that_fails_gets_a_clear_error_and_leaves_no_process() {
    let dir = TestDir::with(&[("a.ron", ONE_MOVE)]);
    for (bot, seconds, reason) in [
        ("sleep 100", "0.2", "no answer within 0.2 s"),
        ("trap '' TERM INT; printf c1-c2; sleep 100", "0.2", "no answer within 0.2 s"),
        ("yes ''", "0.2", "no answer within 0.2 s"),
        ("exit 3", "30", "ended without answering (exit status: 3)"),
        ("read -r line; echo c1-c2", "30", "ended without answering (exit status: 0)"),
        ("exec >&-; sleep 100", "30", "closed its output"),
        ("./no-such-bot", "30", "no-such-bot"),
        ("echo hello; sleep 100", "30", "answered \"hello\", which is not a move"),
        ("yes x | tr -d '\\n'", "30", "answered \"xxxx"),
        (
            "echo a1-a2; sleep 100",
            "30",
            "played a1-a2, which is not legal: the swap makes no match. The legal moves were c1-c2",
        ),
        ("echo +hammer:a1; sleep 100", "30", "a bot may not use boosters"),
        ("echo z99; sleep 100", "30", "z99"),
    ] {
        let run = run(&dir, &format!("--threads 2 --bot-timeout {seconds}"), &format!("{CHILD} {bot}"));
        assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""), "{bot}: {run:?}");
        assert!(
            run.stderr.contains(reason) && run.stderr.contains("a.ron: the bot failed"),
            "{bot}: {run:?}"
        );
    }
}

#[test]
fn a_bot_that_never_reads_runs_out_of_time_once_its_pipe_is_full() {
    let run =
        run(&TestDir::with(&[("a.ron", ONE_MOVE)]), "--runs 100000 --threads 1 --bot-timeout 1", "yes c1-c2");
    assert!(run.status == Some(2) && run.stderr.contains("no answer within 1 s"), "{run:?}");
}

#[test]
fn no_process_is_left_when_we_are_interrupted_or_killed() {
    // A test that was started in the background ignores INT, so that alone might not end the command.
    for signals in [["INT", "TERM"], ["KILL", "KILL"]] {
        let dir = TestDir::with(&[("a.ron", ONE_MOVE)]);
        let mut ours =
            start(&dir, "--threads 1 --bot-timeout 99", &format!("{CHILD} echo up >&2; sleep 100"));
        let mut messages = BufReader::new(ours.stderr.take().unwrap());
        let mut line = String::new();
        messages.read_line(&mut line).unwrap();
        assert_eq!(line, "up\n");
        for signal in signals {
            Command::new("sh").arg("-c").arg(format!("kill -s {signal} {}", ours.id())).status().unwrap();
        }
        assert_eq!(ours.wait().unwrap().code(), None);
        once_all_have_ended(move || messages.read_to_string(&mut line).unwrap());
    }
}
