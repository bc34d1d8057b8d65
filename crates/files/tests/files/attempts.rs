//! Players' attempts, in the shapes that analytics tools give.

use std::collections::BTreeMap;

use cluefall_files::ReadError;
use cluefall_files::match3::{AttemptNotes, AttemptRow, ColumnMapping, read_attempts};

type Totals = Vec<(String, u64, u64)>;

/// Each level's attempts and wins. Every name is a level's but `Total`.
fn read(
    bytes: &[u8],
    mapping: &[&str],
    leaves_out_boosted: bool,
) -> Result<(Totals, AttemptNotes), ReadError> {
    let find =
        |name: &str| if name == "Total" { Err("no such level".into()) } else { Ok(Some(name.to_owned())) };
    let mut totals = BTreeMap::<String, (u64, u64)>::new();
    let add = |row: AttemptRow<'_, String>| {
        let total = totals.entry(row.level).or_default();
        *total = (total.0 + row.attempts, total.1 + row.wins);
    };
    let notes = read_attempts(
        bytes,
        &ColumnMapping::parse(mapping.iter().copied()).unwrap(),
        leaves_out_boosted,
        find,
        add,
    )?;
    Ok((totals.into_iter().map(|(level, (attempts, wins))| (level, attempts, wins)).collect(), notes))
}

pub(crate) fn attempts(bytes: impl AsRef<[u8]>) -> Result<Totals, ReadError> {
    read(bytes.as_ref(), &[], false).map(|(totals, _)| totals)
}

#[test]
fn every_shape_of_table_gives_the_same_totals() {
    for (text, mapping) in [
        ("level,attempts,wins\na,3,1\nb,1,0", &[][..]),
        (
            "player_id,dt,level,num_attempts,num_success\n7,2026-01-02,a,2,1\n8,2026-01-02,a,1,0\n7,2026-01-03,b,1,0",
            &[],
        ),
        ("user,level,attempts,wins\n7,a,3,1\n7,b,1,0\nTotal,2,4,1", &[]),
        ("Stage;Wins;Fails\na;1;2\nb;0;1", &[]),
        ("level,attempts,losses\na,3,2\nb,1,1", &[]),
        ("user,level,tries,won\n7,a,2,TRUE\n8,a,1,false\n7,b,1,no", &["wins=won"]),
        ("level,event_name,event_count\na,level_complete,1\na,level_fail,2\nb,level_fail,1", &[]),
        ("level,attempts,result\na,2,fail\na,1,win\nb,1,fail", &["result=result", "count=attempts"]),
        (
            "level,event,success\na,level_start,f\na,level_end,f\na,level_end,t\na,level_end,f\nb,level_end,f",
            &[],
        ),
        ("stage,id,attempts,wins\n1,a,3,1\n1,b,1,0", &[]),
        ("id,stage,result\n1,a,0\n2,a,1\n3,a,0\n4,b,0", &[]),
        ("event_time,user_id,level,result\nt,u1,a,fail\nt,u1,a,Win\nt,u2,a,gave up\nt,u1,b,LOSE", &[]),
        ("id,level,attempt,won\n1,a,1,0\n2,a,2,1\n3,a,1,0.0\n4,b,1,0", &[]),
        (
            "level,event_name\na,level_start\na,level_fail\na,level_complete\na,level_fail\nb,level_fail\nc,level_start",
            &[],
        ),
        (
            "name,map,end\nx,a,ok\nx,a,ko\nx,a,\nx,b,ko\nx,b,ad",
            &["level=map", "Result = END", "win=OK", "loss=ko", "loss=", "skip=ad"],
        ),
        ("level,attempts,result\na,2,win\na,1,fail\nb,1,fail", &["wins=result"]),
        ("level,attempts,result\na,1,fail\na,2,win\na,1,fail\nb,1,fail", &["result=result"]),
    ] {
        let totals = read(text.as_bytes(), mapping, false).map(|(totals, _)| totals);
        assert_eq!(totals, Ok(vec![("a".into(), 3, 1), ("b".into(), 1, 0)]), "{text}");
    }
}

#[test]
fn an_attempt_with_a_booster_is_lost_or_left_out() {
    let text = b"level,result,boosters\na,win,0\na,win,\na,win,hammer\na,fail,2\na,fail,none";
    let notes = AttemptNotes { boosted: 2, ..AttemptNotes::default() };
    assert_eq!(read(text, &[], false), Ok((vec![("a".into(), 5, 2)], notes)));
    assert_eq!(read(text, &[], true), Ok((vec![("a".into(), 3, 2)], notes)));
    for none in ["f", "N", "\\N", "0.00", "[]", "NULL"] {
        assert_eq!(attempts(format!("level,result,boosters\na,win,{none}")), Ok(vec![("a".into(), 1, 1)]));
    }
    let error = read(b"level,attempts,wins,boosters\na,9,3,2", &[], true).unwrap_err();
    assert_eq!(error.cause, "the table does not say which attempts had boosters");
}

#[test]
fn what_could_be_misread_is_refused_with_its_cause() {
    for (text, mapping, cause) in [
        ("level,attempts,result\na,2,win", &[][..], "could count a row's games"),
        ("level,attempts,won\na,1,false\na,2,true", &[], "could count a row's games"),
        ("level,event\na,start\na,start\na,complete", &[], "no lost game"),
        ("level,result,boosters\na,win,keine\na,fail,keine", &[], "every attempt seems"),
        ("level,result\na,draw", &[], "`draw` is no known result"),
        ("level,result\na,-1", &[], "`-1` is no known result"),
        ("level,result\na,2", &[], "`2` is no known result"),
        ("level,result\na,", &[], "this game has no result"),
        ("level,wins\na,1", &[], "there is no column `attempts`"),
        ("level,attempts,losses\na,1,2", &[], "2 losses in only 1 attempts"),
        ("level,result\na,win", &["player=who"], "there is no column `who`"),
    ] {
        let error = read(text.as_bytes(), mapping, false).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
    }
    for entry in ["stage", "levl=stage"] {
        assert!(ColumnMapping::parse([entry]).unwrap_err().to_string().contains("level"));
    }
}

#[test]
fn a_table_of_many_parts_reads_whole_and_an_error_has_its_line() {
    const ROWS: u64 = 12_000;
    // Most line ends are inside quotes, so some part must end there.
    let rows = "Tür,win,\"one\ntwo\nthree\nfour\"\nTür,fail,\n\n".repeat(ROWS as usize);
    for line_end in ["\n", "\r\n", "\r"] {
        let text = format!("Week 12\n\nlevel,result,comment\n{rows}").replace('\n', line_end);
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), &utf16] {
            assert_eq!(attempts(bytes), Ok(vec![("Tür".into(), 2 * ROWS, ROWS)]));
        }
        for (last, cause) in [("b,draw", "no known result"), ("b,win,\"open", "never closed")] {
            let error = attempts(format!("{text}{last}")).unwrap_err();
            assert!(error.line as u64 == 4 + 6 * ROWS && error.cause.contains(cause), "{error}");
        }
    }
}
