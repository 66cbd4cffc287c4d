use rhythm_core::input::{Limit, Pacer, Polls, Reading};

const PERIOD: f64 = 1.0 / 60.0;
const FRAMES: usize = 3600;

/// What really holds a simulated engine's frames back.
#[derive(Clone, Copy)]
enum Engine {
    Sleeps,
    WaitsForDisplay,
    RunsFree,
}

struct Run {
    seconds: f64,
    /// Each press's date less its true time.
    errors: Vec<f64>,
}

impl Run {
    fn mean(&self) -> f64 {
        self.errors.iter().sum::<f64>() / self.errors.len() as f64
    }

    fn spread(&self) -> f64 {
        let mean = self.mean();
        let squares = self.errors.iter().map(|error| (error - mean).powi(2));
        (squares.sum::<f64>() / self.errors.len() as f64).sqrt()
    }

    fn lost_frames(&self) -> f64 {
        self.seconds / PERIOD - FRAMES as f64
    }
}

/// A frame's work takes 1 to 2 ms, and `unseen_work` more of which the pacer is not told.
fn run(engine: Engine, limit: Option<Limit>, unseen_work: f64) -> Run {
    let mut random = fastrand::Rng::with_seed(7);
    let (mut pacer, mut polls) = (Pacer::default(), Polls::default());
    let (mut now, mut target, mut press, mut errors) = (0.0, 0.0, 0.1, Vec::new());
    let mut deliver = |polls: &Polls, now: f64| {
        while press <= now {
            errors.push(polls.gap(Reading::EveryPoll).middle() - press);
            press += 0.0137;
        }
    };
    for _ in 0..FRAMES {
        polls.begin_frame(now);
        pacer.begin_frame(now, limit);
        deliver(&polls, now);
        let end = limit.and_then(|limit| pacer.wait_until(limit));
        while let Some(left) = end.map(|end| end - now).filter(|left| *left > 0.0) {
            now += left.min(0.001) + 0.0001;
            polls.poll(now);
            deliver(&polls, now);
        }
        let work = 0.001 + 0.001 * random.f64();
        pacer.note_work(work);
        now += work + unseen_work;
        match engine {
            Engine::Sleeps => {
                target = (target + PERIOD).max(now - PERIOD);
                now = now.max(target);
            }
            Engine::WaitsForDisplay => now = (now / PERIOD).ceil() * PERIOD,
            Engine::RunsFree => {}
        }
    }
    Run {
        seconds: now,
        errors,
    }
}

#[test]
fn half_the_gap_takes_away_the_mean_lateness_but_not_the_spread() {
    let run = run(Engine::Sleeps, None, 0.0);
    assert!(run.mean().abs() < 0.0002, "{}", run.mean());
    assert!((run.spread() - 0.0048).abs() < 0.0002, "{}", run.spread());
}

#[test]
fn polling_in_idle_time_cuts_the_spread_to_a_fifth_and_costs_no_frame() {
    for (engine, limit) in [
        (Engine::Sleeps, Limit::Timer(PERIOD)),
        (Engine::WaitsForDisplay, Limit::Vsync(PERIOD)),
    ] {
        let run = run(engine, Some(limit), 0.0);
        assert!(run.mean().abs() < 0.0001, "{limit:?}: {}", run.mean());
        assert!(run.spread() < 0.0048 / 5.0, "{limit:?}: {}", run.spread());
        assert!(run.lost_frames() < 0.5, "{limit:?}: {}", run.lost_frames());
    }
}

#[test]
fn work_that_was_not_measured_soon_stops_dropping_frames() {
    let run = run(Engine::WaitsForDisplay, Some(Limit::Vsync(PERIOD)), 0.006);
    assert!(run.lost_frames() < 5.5, "{}", run.lost_frames());
    assert!(run.spread() < 0.003, "{}", run.spread());
}

#[test]
fn a_driver_that_ignores_vsync_keeps_its_frame_rate() {
    let free = run(Engine::RunsFree, None, 0.0);
    let paced = run(Engine::RunsFree, Some(Limit::Vsync(PERIOD)), 0.0);
    assert_eq!(paced.seconds, free.seconds);
}

#[test]
fn a_gamepad_is_dated_by_whole_frames() {
    let mut polls = Polls::default();
    polls.begin_frame(10.0);
    polls.poll(10.125);
    polls.begin_frame(10.25);
    assert_eq!(polls.gap(Reading::EveryPoll).middle(), 10.1875);
    polls.poll(10.3);
    assert_eq!(polls.gap(Reading::OnceAFrame).middle(), 10.125);
}

#[test]
fn input_after_a_suspension_is_not_dated_in_the_middle_of_it() {
    let mut polls = Polls::default();
    polls.begin_frame(10.0);
    polls.begin_frame(40.0);
    assert_eq!(polls.gap(Reading::EveryPoll).middle(), 39.5);
}
