from algebench_widgets.lesson import LessonRequest, build_lesson

ENTRY = "V_E exp(-(rho_0 H/(2 beta sin(gamma))) e^(-h/H))"
ENTRY_VALUES = {"V_E": 11055, "rho_0": 1.225, "H": 6360, "beta": 4000, "gamma": 0.5}
THROW = "v_0 t - g t^2/2"
THROW_VALUES = {"v_0": 20, "g": 9.8}


def built(expression, variable=None, **options):
    return build_lesson(LessonRequest.of(expression, variable, **{"timeout": 30, **options}))


def lesson(expression, variable=None, **options):
    return built(expression, variable, **options).lesson


def notes(made, stage, level):
    return [note for note in made.construction.notes if (note.stage, note.level) == (stage, level)]
