"""A small network of Linux network namespaces. Nothing in it can reach the real network."""

import os
import shlex
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from game.folders import ROOT


class Lab(ExitStack):
    """Machines are namespaces, and the bridges between them are in one more, the hub."""

    def __enter__(self):
        super().__enter__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self._machines, self._bridges, self._ports = set(), set(), 0
        return self

    def run(self, machine, command):
        subprocess.run(self._inside(machine, shlex.split(command)), check=True)

    def spawn(self, machine, *command, **options):
        process = self.enter_context(
            subprocess.Popen(self._inside(machine, command), cwd=ROOT, text=True, process_group=0, **options)
        )
        self.callback(lambda: process.poll() is None and os.killpg(process.pid, signal.SIGTERM))
        return process

    def python(self, machine, *arguments):
        return self.spawn(machine, sys.executable, *arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def serve(self, machine, *options):
        host = self.python(machine, "main.py", "serve", "--data", str(self.folder / machine), *options)
        assert host.stdout.readline().startswith("listening on")
        return host

    def plug(self, machine, device, address, bridge):
        self._ports += 1
        self._inside(machine, [])
        self.run("hub", f"ip link add port{self._ports} type veth peer {device} netns {self._name(machine)}")
        self._attach(f"port{self._ports}", bridge)
        self.run(machine, f"ip address add {address} broadcast + dev {device}")
        self.run(machine, f"ip link set {device} up")

    def delay(self, one_bridge, other_bridge, milliseconds):
        """Joins two bridges by a wire that delays each direction. It needs no netem in the kernel."""
        for tap, bridge in (("near", one_bridge), ("far", other_bridge)):
            self.run("hub", f"ip tuntap add {tap} mode tap")
            self._attach(tap, bridge)
        plug, quiet = self.folder / "switch", {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
        self.spawn("hub", "vde_switch", "--hub", "--tap", "near", "--sock", str(plug), **quiet)
        while not (plug / "ctl").exists():
            pass
        self.spawn("hub", "wirefilter", "-v", f"{plug}:tap://far", "-d", str(milliseconds), **quiet)

    def lose(self, machine, percent):
        """Drops this share of the packets to and from a machine."""
        rule = "drop" if percent == 100 else f"numgen random mod 100 < {percent} drop"
        chains = [
            f"chain {hook} {{ type filter hook {hook} priority 0; {rule}; }};" for hook in ("input", "output")
        ]
        self.run(machine, f"nft 'flush ruleset; table ip lab {{ {' '.join(chains)} }}'")

    def _attach(self, device, bridge):
        if bridge not in self._bridges:
            self._bridges.add(bridge)
            self.run("hub", f"ip link add {bridge} up type bridge")
        self.run("hub", f"ip link set {device} master {bridge} up")

    def _name(self, machine):
        return f"parlour{os.getpid()}-{machine}"

    def _inside(self, machine, command):
        if machine not in self._machines:
            self._machines.add(machine)
            subprocess.run(["ip", "netns", "add", self._name(machine)], check=True)
            self.callback(subprocess.run, ["ip", "netns", "delete", self._name(machine)])
            self.run(machine, "ip link set lo up")
        return ["ip", "netns", "exec", self._name(machine), *command]
