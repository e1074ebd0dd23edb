"""Regenerates the README's picture: `python docs/picture.py`. It needs TeX and poppler's pdftoppm."""

import subprocess
from pathlib import Path

import bayesym
from bayesym.render import render

pdf = render(bayesym.solve("gold").derivation(), "pdf")
first_page = ["-singlefile", "-r", "90", "-x", "55", "-y", "60", "-W", "640", "-H", "910"]
subprocess.run(["pdftoppm", "-png", *first_page, "-", Path(__file__).with_name("gold")], input=pdf, check=True)
