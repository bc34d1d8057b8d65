//! A match-3 game in a terminal. Run it in a folder that has `pack.json`.

use cluefall_runtime::match3::{Change, Layer};
use cluefall_runtime::{Game, Pack};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pack = Pack::read(&std::fs::read_to_string("pack.json")?)?;
    let Game::Match3(mut game) = pack.level(0)?.start(7)? else { return Err("not match-3".into()) };
    let mut lines = std::io::stdin().lines();
    loop {
        print!("\x1b[2J");
        for piece in game.pieces().filter(|piece| piece.layer == Layer::Middle) {
            print!("\x1b[{};{}H{}", piece.cell().y + 1, 4 * piece.cell().x + 1, piece.item);
        }
        let removed = game.events().iter().filter(|event| matches!(event.change, Change::Removed { .. }));
        println!("\x1b[18;1H{} removed, {} points.", removed.count(), game.state().score());
        let Some(hint) = game.hint() else { break };
        println!("{} moves left. Your move, such as {hint}:", game.state().spare_moves());
        let Some(line) = lines.next() else { break };
        if let Ok(chosen) = line?.parse() {
            game.play(&chosen);
        }
    }
    println!("The game is {}.", game.state().outcome());
    Ok(())
}
