"""The demo's table. `python -m simulator.demo` renders its film."""

from pathlib import Path

FILM = Path(__file__).with_name("demo.mp4")
HEADER = "rules julepe\nplayers Sur Este Norte Oeste\nstake 3\nchips 50\n"
SEATS = {"Norte": [0.38, 0.06], "Oeste": [0.08, 0.8], "Sur": [0.62, 0.94], "Este": [0.92, 0.25]}
