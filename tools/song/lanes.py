"""Gives each note of a chart a lane: left to right follows pitch, and fast notes swap hands."""

from dataclasses import dataclass
from itertools import pairwise

LANES = 4
_PHRASE_BEATS = 8


@dataclass(frozen=True)
class Hit:
    """A moment to be played. `pitch` is None for the backing, and `hold` is 0 for a tap."""

    beat: float
    pitch: int | None = None
    hold: float = 0.0


def hand(lane: int) -> int:
    return lane * 2 // LANES


def assign(hits: list[Hit]) -> list[int]:
    """Finds the cheapest lanes for the whole song. The first hit must be of the melody."""
    tune = hits[0]
    # Keyed by the lanes of the last hit and of the last melody note.
    best = {(lane, lane): (abs(lane - _ideal_lane(tune, hits)), [lane]) for lane in range(LANES)}
    for previous, hit in pairwise(hits):
        holding = tune.hold > 0 and hit.beat <= tune.beat + tune.hold
        ideal = None if hit.pitch is None else _ideal_lane(hit, hits)
        following: dict[tuple[int, int], tuple[float, list[int]]] = {}
        for (last, tune_lane), (so_far, path) in best.items():
            for lane in range(LANES):
                if holding and hand(lane) == hand(tune_lane):
                    continue
                cost = so_far + _finger_cost(last, lane, hit.beat - previous.beat)
                if tune.hold and lane == tune_lane and hit.beat - tune.beat - tune.hold <= 0.5:
                    cost += 20
                if ideal is None:
                    # The backing leans to the outer lanes on the beat, the inner ones off it.
                    cost += 0.2 * ((lane in (0, LANES - 1)) != (hit.beat % 1 == 0))
                else:
                    cost += 0.7 * abs(lane - ideal) + _contour_cost(tune, hit, lane - tune_lane)
                key = (lane, tune_lane if ideal is None else lane)
                if key not in following or cost < following[key][0]:
                    following[key] = (cost, [*path, lane])
        best = following
        if hit.pitch is not None:
            tune = hit
    return min(best.values())[1]


def _ideal_lane(hit: Hit, hits: list[Hit]) -> float:
    """Spreads the pitches of each phrase over all the lanes."""
    phrase = hit.beat // _PHRASE_BEATS
    pitches = sorted({h.pitch for h in hits if h.pitch and h.beat // _PHRASE_BEATS == phrase})
    rank = sum(pitch < (hit.pitch or 0) for pitch in pitches)
    return (LANES - 1) * (rank / (len(pitches) - 1) if len(pitches) > 1 else 0.5)


def _finger_cost(last: int, lane: int, gap: float) -> float:
    same_finger, same_hand = (50, 8) if gap < 0.5 else (8, 0.9) if gap < 0.75 else (0.6, 0.4)
    return same_finger if lane == last else same_hand if hand(lane) == hand(last) else 0


def _contour_cost(before: Hit, hit: Hit, move: int) -> float:
    interval = (hit.pitch or 0) - (before.pitch or 0)
    if interval == 0:
        return 1.0 if move else 0.0
    return 2.5 if interval * move < 0 else 2.0 if move == 0 else 0.0
