"""Pretrained networks behind small interfaces."""
