//! The checksum of a replay's positions and of a playtest's attempts.

/// FNV-1a, of 32 bits.
pub(crate) fn fnv32(bytes: impl Iterator<Item = u8>) -> u32 {
    bytes.fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
