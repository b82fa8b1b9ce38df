def test_every_command_without_a_server(vire, room, tmp_path):
    _, shots = room.film("aaa" + "." * 20)
    shown = vire("concepts", "teach", "Our logo", "-e", f"{shots[0]},{shots[1]}").stdout
    assert "our-logo: seen, 2 examples, 0 counter-examples" in shown
    assert "Likely in 3 shots." in shown
    more = vire.json("concepts", "teach", "our logo", "-c", shots[5], "--method=propagation-sum")
    assert (more["counter_example_count"], more["best"][0]["id"]) == (1, shots[2])
    file = tmp_path / "logo.json"
    vire("concepts", "export", "our-logo", file)
    assert "exists" in vire("concepts", "export", "our-logo", file, status=1).stderr
    assert "already" in vire("concepts", "import", file, status=1).stderr
    vire("concepts", "import", file, "--name", "Copy")
    assert room.show("copy")["best"][:3] == more["best"]
