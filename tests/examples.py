"""The lecture's problems as mappings, for tests to vary."""

GOLD = {
    "kind": "bayes",
    "title": "Gold detection",
    "prior": {"gold": "0.01", "junk": "0.99"},
    "likelihood": {"yes": {"gold": "0.98", "junk": "0.04"}},
    "observed": "yes",
    "questions": {"a": "joint(gold)", "b": "joint(junk)", "c": "posterior(gold)", "d": "map"},
}

# The weather table of Quinlan (1986).
_WEATHER = """
sunny hot high false no; sunny hot high true no; overcast hot high false yes; rainy mild high false yes;
rainy cool normal false yes; rainy cool normal true no; overcast cool normal true yes; sunny mild high false no;
sunny cool normal false yes; rainy mild normal false yes; sunny mild normal true yes; overcast mild high true yes;
overcast hot normal false yes; rainy mild high true no
"""
TENNIS = {
    "kind": "naive-bayes",
    "data": {
        "columns": ["outlook", "temperature", "humidity", "windy", "play"],
        "rows": [row.split() for row in _WEATHER.split(";")],
    },
    "target": "play",
    "query": {"outlook": "rainy", "temperature": "cool", "humidity": "high", "windy": "false"},
}
