"""The host's sockets and workers, and peers that behave badly."""

import multiprocessing
import os
import socket
import struct
import threading
from dataclasses import replace

import pytest

from net import limits, wire
from net.config import HostConfig
from net.discovery import Network
from net.host import CannotHost, Host
from tests.net.toy import GAMES
from tests.support import Client, gather, running_host, until


def test_a_taken_port_moves_to_the_next(tmp_path, host, network):
    with Host(HostConfig(tmp_path, network, host.address.port), GAMES) as second:
        assert second.address.port > host.address.port
        assert second.host_id != host.host_id


def test_hosting_again_works_at_once(tmp_path, network):
    with running_host(tmp_path, GAMES) as first:
        ann = Client(first.address).create()
    assert ann.expect("hostClosing") and ann.is_closed_by_host()
    with Host(HostConfig(tmp_path, network, first.address.port), GAMES) as second:
        assert (second.address, second.host_id) == (first.address, first.host_id)


def test_an_address_that_is_not_ours_is_named(tmp_path):
    with pytest.raises(CannotHost, match=r"192\.0\.2\.1"):
        Host(HostConfig(tmp_path, Network("192.0.2.1")), GAMES)


def test_solo_play_opens_nothing_to_the_network(tmp_path, network):
    with Host(HostConfig(tmp_path, replace(network, bind="0.0.0.0"), solo=True), GAMES) as host:
        assert host.address.host == "127.0.0.1"
        assert Client(host.address).create().expect("room")["invitation"] is None
        with socket.socket(type=socket.SOCK_DGRAM) as udp:
            udp.bind(("127.0.0.1", network.discovery_port))


def test_a_burst_is_slowed_but_answered_in_order(connect):
    (ann,) = gather(connect, 1)
    lines = [str(number) for number in range(limits.REQUESTS_PER_SECOND + 100)]
    ann.socket.sendall(b"".join(wire.frame({"type": "chat", "message": line}) for line in lines))
    assert [ann.expect("chat")["message"] for _ in lines] == lines


def test_a_request_may_arrive_a_byte_at_a_time(connect):
    peer = connect()
    for byte in wire.frame({"type": "games"}):
        peer.socket.sendall(bytes([byte]))
    assert peer.expect("games")


def test_an_oversized_frame_is_refused_at_once(connect):
    peer = connect()
    peer.socket.sendall(struct.pack(">I", limits.PEER_FRAME_BYTES + 1))
    assert "65,536" in peer.expect("error")["error"]
    assert peer.is_closed_by_host()


def test_a_silent_or_trickling_peer_is_dropped_and_a_quiet_one_is_not(monkeypatch, connect):
    ann, bob = gather(connect, 2)
    monkeypatch.setattr(limits, "PING_AFTER", 0.1)
    monkeypatch.setattr(limits, "SILENT_PEER", 2.0)
    bob.socket.sendall(b"\0\0\1")
    assert ann.expect("presence") == {"type": "presence", "id": bob.id, "online": False}


def test_a_peer_that_never_reads_is_dropped_at_its_cap(monkeypatch, host, connect):
    monkeypatch.setattr(limits, "UNSENT_BYTES", 100_000)
    ann, bob = gather(connect, 2)
    deaf = host.lobby.rooms[ann.code].peers[bob.id]
    host.call_soon(deaf.write, bytes(30_000_000))
    assert ann.expect("presence", id=bob.id, online=False)


def test_a_large_answer_reaches_a_slow_reader_whole(host, connect):
    (ann,) = gather(connect, 1)
    host.call_soon(host.lobby.rooms[ann.code].peers[ann.id].send, {"type": "large", "data": bytes(7_000_000)})
    ann.send("games")
    assert len(ann.expect("large")["data"]) == 7_000_000
    assert ann.ask("state")["players"] == ["Ann"]


def test_one_peer_too_many_is_told_so(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "PEERS", 2)
    with running_host(tmp_path, GAMES) as host:
        ann, _bob = gather(lambda: Client(host.address), 2)
        late = Client(host.address)
        assert late.expect("error", code="hostFull") and late.is_closed_by_host()
        assert ann.ask("state")["online"] == [True, True]


def test_a_long_search_neither_delays_a_bot_nor_outlives_the_host(tmp_path):
    threads = threading.active_count()
    children = set(multiprocessing.active_children())
    with running_host(tmp_path, GAMES) as host:
        (ann,) = gather(lambda: Client(host.address), 1, "toy")
        ann.send("ponder", seconds=600, long=True)
        ann.send("ponder")
        assert ann.expect("pondered")["process"] not in (None, os.getpid())
    assert set(multiprocessing.active_children()) <= children
    until(lambda: threading.active_count() <= threads)


@pytest.mark.logs_errors
def test_a_worker_that_dies_is_replaced(connect):
    (ann,) = gather(connect, 1, "toy")
    ann.send("ponder", die=True)
    assert ann.expect("pondered")["process"] is None
    ann.send("ponder")
    assert ann.expect("pondered")["process"]
