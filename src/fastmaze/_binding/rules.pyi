from fastmaze._validation.moves import Movement

class Rules:
    movement: Movement
