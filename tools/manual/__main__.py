import sys
from pathlib import Path

from leaffall_desktop.output import write_files

from .cards import ROOT, generate_card_files
from .pictures import generate_pictures

write_files(Path(sys.argv[1]), generate_pictures())
write_files(ROOT, generate_card_files())
