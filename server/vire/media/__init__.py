"""Files to frames and subtitles; the only user of PyAV."""
