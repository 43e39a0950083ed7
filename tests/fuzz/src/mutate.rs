//! Changes that leave a file well formed, since few changes of bytes do.

use fastrand::Rng;
use serde_json::Value as Json;

const EDGES: &str = "[0, 1, -1, 2, 0.5, 1e-9, 1e-40, 31.9, 64, 255, 4096, 65536, 999999, -999999,
    9999999, 2147483648, 4294967295, 18446744073709551615, 3e38, -3e38, 1e308]";

/// `bytes` with one value changed, if they are JSON, with or without a line before it.
/// One time in four it is `None`, to leave libFuzzer's own changes their turn.
pub fn json(bytes: &[u8], seed: u32) -> Option<Vec<u8>> {
    let mut random = Rng::with_seed(seed.into());
    let start = bytes.iter().position(|&byte| byte == b'{').filter(|_| random.u8(..4) > 0)?;
    let mut root: Json = serde_json::from_slice(&bytes[start..]).ok()?;
    let mut pointers = Vec::new();
    list(&root, String::new(), &mut pointers);

    let pointer = random.choice(&pointers)?;
    let old = root.pointer(pointer)?;
    let is_alike = |other: &&Json| std::mem::discriminant(*other) == std::mem::discriminant(old);
    let alike: Vec<_> =
        pointers.iter().filter_map(|other| root.pointer(other)).filter(is_alike).collect();
    let other = random.choice(alike)?.clone();
    change(root.pointer_mut(pointer)?, other, &mut random)?;
    Some([&bytes[..start], root.to_string().as_bytes()].concat())
}

/// As [`json`], for the JSON in a binary glTF file.
pub fn glb(bytes: &[u8], seed: u32) -> Option<Vec<u8>> {
    let (header, chunks) = bytes.strip_prefix(b"glTF")?.split_at_checked(16)?;
    let length = u32::from_le_bytes(header[8..12].try_into().ok()?);
    let (text, rest) = chunks.split_at_checked(length as usize)?;
    let mut text = json(text, seed)?;
    text.resize(text.len().next_multiple_of(4), b' ');
    let [whole, length] =
        [20 + text.len() + rest.len(), text.len()].map(|it| (it as u32).to_le_bytes());
    Some([b"glTF", &header[..4], &whole, &length, b"JSON", &text, rest].concat())
}

/// `bytes` with the value of one attribute changed, if they are XML. Half the time it is `None`.
pub fn xml(bytes: &[u8], seed: u32) -> Option<Vec<u8>> {
    let mut random = Rng::with_seed(seed.into());
    let text = str::from_utf8(bytes).ok().filter(|text| text.starts_with('<') && random.bool())?;
    let mut parts: Vec<_> = text.split('"').collect();
    let mut any_value = || random.choice((1..parts.len()).step_by(2));
    let (changed, other) = (any_value()?, any_value()?);
    let edges: Vec<_> = EDGES.split(['[', ',', ']']).map(str::trim).collect();
    parts[changed] = if random.u8(..4) == 0 { parts[other] } else { random.choice(edges)? };
    Some(parts.join("\"").into_bytes())
}

fn change(value: &mut Json, other: Json, random: &mut Rng) -> Option<()> {
    match value {
        _ if random.u8(..4) == 0 => *value = other,
        Json::Number(_) => *value = random.choice(serde_json::from_str::<Vec<_>>(EDGES).ok()?)?,
        Json::Bool(is_so) => *is_so = !*is_so,
        Json::Array(items) if random.bool() => items.push(random.choice(&*items)?.clone()),
        Json::Array(items) => _ = items.remove(random.choice(0..items.len())?),
        Json::Object(fields) if random.bool() => {
            let (name, value) = random.choice(other.as_object()?)?;
            fields.insert(name.clone(), value.clone());
        }
        Json::Object(fields) => _ = fields.remove(&random.choice(fields.keys())?.clone()),
        Json::String(_) | Json::Null => *value = other,
    }
    Some(())
}

/// Adds a JSON pointer to `json`, which is `at`, and to everything in it.
fn list(json: &Json, at: String, pointers: &mut Vec<String>) {
    for (name, field) in json.as_object().into_iter().flatten() {
        list(field, format!("{at}/{name}"), pointers);
    }
    for (index, item) in json.as_array().into_iter().flatten().enumerate() {
        list(item, format!("{at}/{index}"), pointers);
    }
    pointers.push(at);
}
