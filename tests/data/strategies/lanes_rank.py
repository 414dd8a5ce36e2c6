def rank(card, held, top=13):
    """With a high ace, `top` is 14: the value at the upper end of a suit."""
    values = {card.value, *(other.value for other in held)}
    below = range(top - 12, card.value) if card.value <= 7 else []
    above = range(card.value + 1, top + 1) if card.value >= 7 else []
    others = {*below, *above} - values
    need = sum(min(values) < value < max(values) for value in others)
    opens = others & {card.value - 1, card.value + 1}
    return need or (-len(others) if opens else 0)
