"""The built-in strategies `lanes` and `first` as contest entries, written from the rules."""


def score(card, hand):
    need = freed = 0
    opens = False
    for step, end in [(-1, 1), (1, 13)]:
        if (card.value - 7) * step < 0:
            continue
        lane = range(card.value + step, end + step, step)
        held = [value for value in lane if (value, card.suit) in hand]
        farthest = held[-1] if held else card.value
        need += abs(farthest - card.value) - len(held)
        freed += abs(end - farthest)
        opens = opens or (len(lane) > 0 and lane[0] not in held)
    return need or (-freed if opens else 0)


def human_turn(pgs):
    return max(pgs["playable_cards"], key=lambda card: score(card, pgs["player_hand"]))


def first(pgs):
    return pgs["playable_cards"][0]
