from bayesym.cli import run

run()
