import json
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from julepe.hosting import table as hosting
from webui import addresses, certificate

WINDOWS = {
    "192.168.56.1": "VirtualBox Host-Only Ethernet Adapter",
    "172.28.0.1": "Hyper-V Virtual Ethernet Adapter",
    "169.254.3.4": "Bluetooth Device",
    "10.8.0.2": "TAP-Windows Adapter V9",
    "172.20.10.3": "Intel(R) Wi-Fi 6 AX201",
}
LINUX = {"172.17.0.1": "docker0", "192.168.122.1": "virbr0", "10.0.0.7": "wlan0", "10.2.0.2": "wg0"}


@pytest.mark.parametrize(
    ("adapters", "routed", "first"),
    [
        (WINDOWS, "172.20.10.3", "172.20.10.3"),
        (WINDOWS, "10.8.0.2", "172.20.10.3"),
        (WINDOWS, None, "172.20.10.3"),
        (LINUX, "10.0.0.7", "10.0.0.7"),
        (LINUX, "10.2.0.2", "10.0.0.7"),
        ({"192.168.0.9": "en5", "172.20.10.2": "en0"}, "172.20.10.2", "172.20.10.2"),
    ],
)
def test_the_wifi_comes_first(adapters, routed, first, monkeypatch):
    monkeypatch.setattr(addresses, "adapters", lambda: {"127.0.0.1": "lo"} | adapters)
    monkeypatch.setattr(addresses, "_default_route", lambda: routed)
    assert addresses.local_addresses()[0] == first


def test_the_invitations_follow_a_change_of_network(tmp_path, monkeypatch, capsys):
    network, listen = ["192.168.1.20"], hosting.Listener
    monkeypatch.setattr(hosting, "local_addresses", lambda: [*network, "127.0.0.1"])
    monkeypatch.setattr(hosting, "NETWORK_CHECK", 0.05)
    monkeypatch.setattr(hosting, "Listener", lambda app, _, *more: listen(app, "127.0.0.1", *more))
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    with hosting.hosting(tmp_path, "0.0.0.0", 0) as hosted:
        own = browser.open(hosted.guide).url.partition("/#")[0]
        assert hosted.link.startswith("http://192.168.1.20:")
        network[:] = ["172.20.10.3", "10.8.0.2"]
        with browser.open(f"{own}/api/events", timeout=30) as events:
            states = (json.loads(line[6:]) for line in events if line.startswith(b"data: {"))
            next(
                state
                for _, state in zip(range(5), states, strict=False)
                if state["network"]["changes"]
            )
        usual, other = (
            json.load(browser.open(f"{own}/api/invitations?host={host}"))
            for host in ("elsewhere.example", "10.8.0.2")
        )
        assert hosted.access.is_our_host("172.20.10.3:8040")
    assert usual["hosts"] == network
    assert usual["play"]["url"].startswith("http://172.20.10.3:")
    assert other["film"]["url"].startswith("https://10.8.0.2:")
    assert "The network has changed.\nOpen http://172.20.10.3:" in capsys.readouterr().out


def test_a_certificate_is_renewed_only_for_an_address_that_a_phone_uses(tmp_path, monkeypatch):
    """Hyper-V gives its virtual adapter another address at each start of Windows."""
    path, network = tmp_path / "certificate.pem", dict(WINDOWS)
    monkeypatch.setattr(certificate, "adapters", lambda: network)

    def served(address):
        certificate.Certificates(path).context(address)
        return path.read_bytes()

    first = served("172.20.10.3")
    network["172.31.16.1"] = network.pop("172.28.0.1")
    assert served("172.20.10.3") == first
    network["192.168.1.20"] = network.pop("172.20.10.3")
    assert (second := served("192.168.1.20")) != first
    network["172.20.10.3"] = network.pop("192.168.1.20")
    assert served("172.20.10.3") == second
