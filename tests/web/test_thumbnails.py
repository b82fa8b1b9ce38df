import base64


def test_several_thumbnails_are_those_given_one_by_one(sample_server):
    ids = [shot["id"] for shot in sample_server.shots("shapes.mp4")]
    asked = ",".join(map(str, [*ids, 10**17]))
    urls = sample_server.get("/shots/thumbnails", ids=asked)["thumbnails"]
    assert sorted(map(int, urls)) == ids
    for shot, url in urls.items():
        jpeg = base64.b64decode(url.removeprefix("data:image/jpeg;base64,"), validate=True)
        assert jpeg == sample_server.api.get(f"/shots/{shot}/thumbnail").content


def test_too_many_thumbnails_are_refused(sample_server):
    answer = sample_server.api.get("/shots/thumbnails", params={"ids": ",".join("1" * 201)})
    assert answer.status_code == 422
    assert "ids" in answer.json()["detail"]
