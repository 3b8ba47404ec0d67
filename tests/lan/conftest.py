import subprocess
import sys

import pytest

from tests.lan.lab import Lab


@pytest.fixture
def lab(tmp_path, request):
    """It has four machines, or as many as the test's module names in `MACHINES`."""
    if sys.platform != "linux":
        pytest.skip("a private LAN needs Linux's network namespaces")
    with Lab(tmp_path, getattr(request.module, "MACHINES", 4)) as lab:
        try:
            lab.build()
        except (OSError, subprocess.CalledProcessError) as error:
            pytest.skip(f"a private LAN needs unshare, nsenter and ip, and leave to use them: {error}")
        yield lab


@pytest.fixture
def firewall(lab):
    try:
        lab.run(0, "nft list ruleset")
    except subprocess.CalledProcessError:
        pytest.skip("dropping packets needs nftables")
    return lab.filter
