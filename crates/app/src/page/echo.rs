//! Stops resize loops. Content sized in `vh` grows with the frame, so each report would cause the next.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Measurement {
    pub content_height: f64,
    pub frame_height: f64,
    pub frame_width: f64,
}

#[derive(Debug, PartialEq)]
pub(super) enum Report {
    Now,
    /// The change may be an echo, or the last step of an animation that met the host's resize by chance.
    Later,
    Never,
}

#[derive(Default)]
pub(super) struct EchoGuard {
    last: Option<Measurement>,
    echoes: u32,
}

impl EchoGuard {
    pub fn judge(&mut self, now: Measurement) -> Report {
        let Some(last) = self.last.replace(now) else { return Report::Now };
        let growth = now.content_height - last.content_height;
        if growth == 0.0 {
            return Report::Never;
        }
        let is_echo = now.frame_width == last.frame_width && growth * (now.frame_height - last.frame_height) > 0.0;
        self.echoes = if is_echo { self.echoes.saturating_add(1) } else { 0 };
        match self.echoes {
            0 => Report::Now,
            1 => Report::Later,
            _ => Report::Never,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(content_height: f64, frame_height: f64) -> Measurement {
        Measurement { content_height, frame_height, frame_width: 600.0 }
    }

    #[test]
    fn content_that_follows_the_frame_is_reported_twice_at_most() {
        for content in [|frame: f64| frame + 20.0, |frame: f64| frame * 2.0, |frame: f64| frame / 2.0] {
            let mut guard = EchoGuard::default();
            let mut frame = 150.0;
            let mut reports = 0;
            while reports < 10 && guard.judge(at(content(frame), frame)) != Report::Never {
                (frame, reports) = (content(frame), reports + 1);
            }
            assert_eq!(reports, 2);
        }
    }

    #[test]
    fn a_change_of_the_content_itself_is_reported_after_echoes() {
        let mut guard = EchoGuard::default();
        let verdicts = [at(170.0, 150.0), at(190.0, 170.0), at(210.0, 190.0), at(400.0, 190.0)].map(|m| guard.judge(m));
        assert_eq!(verdicts, [Report::Now, Report::Later, Report::Never, Report::Now]);
    }
}
