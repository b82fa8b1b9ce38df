"""VIRE, a video search engine."""

from vire import telemetry

telemetry.switch_off()
