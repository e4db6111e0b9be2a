import sys
from pathlib import Path

from leaffall_desktop.output import write_files
from leaffall_desktop.page.site import STATIC_DIRECTORY

from .cards import ROOT, generate_card_files
from .icons import generate_icons
from .pictures import generate_pictures

write_files(Path(sys.argv[1]), generate_pictures())
write_files(ROOT, generate_card_files())
write_files(STATIC_DIRECTORY, generate_icons())
