import subprocess
import sys
from pathlib import Path

from game.solver import jit
from game.solver.search import warm

ROOT = Path(__file__).parents[2]


def output_of(code):
    return subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip()


def test_what_web_processes_import_loads_no_heavy_library():
    code = """
import sys, game.solver.bands, game.solver.verdicts
print([name for name in ("numba", "numpy", "django") if name in sys.modules])
"""
    assert output_of(code) == "[]"


def test_a_second_process_loads_every_kernel_and_compiles_none():
    warm()
    code = """
from game.solver import beam, exact, players, search
search.warm()
for kernel in beam._expand, beam._select, players._play, exact._search:
    print(len(kernel.stats.cache_hits), len(kernel.stats.cache_misses))
"""
    assert output_of(code).splitlines() == ["1 0"] * 4
    assert list(jit.cache_folder().rglob("*.nbc"))


def test_the_cache_is_under_the_home_unless_numba_is_told_otherwise(monkeypatch, tmp_path):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setenv("ACCORDION_HOME", str(tmp_path / "home"))
    assert jit.cache_folder().parent == tmp_path / "home" / "numba"
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "shared"))
    assert jit.cache_folder().parent == tmp_path / "shared"


def test_an_edit_to_any_solver_file_gets_a_new_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(jit, "__file__", str(tmp_path / "jit.py"))
    (tmp_path / "promise.py").write_text("WEIGHT = 1")
    before = jit.cache_folder()
    (tmp_path / "promise.py").write_text("WEIGHT = 2")
    assert jit.cache_folder() != before
