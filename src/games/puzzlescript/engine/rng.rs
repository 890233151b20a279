//! The official engine's random numbers, which are RC4's key stream, so that a seed plays the same in both engines.

#[derive(Clone)]
pub struct Rng {
    state: [u8; 256],
    i: u8,
    j: u8,
}

impl Rng {
    pub fn new(seed: &str) -> Self {
        let bytes = |unit: u16| unit.to_be_bytes().into_iter().skip(usize::from(unit < 256));
        let mut state = std::array::from_fn(|index| index as u8);
        let mut j = 0_u8;
        for (i, byte) in (0..256).zip(seed.encode_utf16().flat_map(bytes).cycle()) {
            j = j.wrapping_add(state[i]).wrapping_add(byte);
            state.swap(i, j.into());
        }
        Self { state, i: 0, j: 0 }
    }

    fn byte(&mut self) -> u8 {
        self.i = self.i.wrapping_add(1);
        let i = usize::from(self.i);
        self.j = self.j.wrapping_add(self.state[i]);
        let j = usize::from(self.j);
        self.state.swap(i, j);
        self.state[usize::from(self.state[i].wrapping_add(self.state[j]))]
    }

    fn fraction(&mut self) -> f64 {
        (0..7).fold(0.0, |sum, _| sum * 256.0 + f64::from(self.byte())) / 2_f64.powi(56)
    }

    /// One of `count` choices, from 0.
    pub fn roll(&mut self, count: usize) -> usize {
        ((self.fraction() * count as f64) as usize).min(count - 1)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_seed_gives_the_official_draws() {
        let mut rng = super::Rng::new("1397237766414.352");
        assert_eq!([rng.fraction(), rng.fraction()], [0.8066347543281126, 0.6664732941803654]);
    }
}
