import pytest

# This file also puts its folder on the path, so that any test can import `scanning`.
pytest.register_assert_rewrite("scanning")
