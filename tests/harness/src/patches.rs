//! Games before and after a patch.

use crate::*;

pub fn renamed(draft: Draft, lines: Json) -> Draft {
    draft.edit("game.json", |game| game["renamed"] = lines)
}

pub fn count(id: &str, var: &str) -> Json {
    json!({ "id": id, "do": [add(var, 1)] })
}

pub fn talk(lines: Json) -> Draft {
    let fields = json!({ "on": "game.start", "lines": lines });
    yard().document("dialogues/talk.dialogue.json", "Dialogue", "dlg.talk", fields)
}

pub fn line(id: &str, text: &str, var: Option<&str>) -> Json {
    json!({ "id": id, "text": text, "do": Vec::from_iter(var.map(|var| add(var, 1))) })
}
