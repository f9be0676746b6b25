import pytest

pytest.register_assert_rewrite("tests.domain.battle.classes.drill")
