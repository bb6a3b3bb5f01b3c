from types import SimpleNamespace


def consume(events, limits):
    st = SimpleNamespace(n=0, last="", streak=0, used=dict(calls=0, tokens=0, seconds=0))
    for e in events:
        if st.streak >= 3:
            return "repeat", st.n, st.used
        for k in st.used:
            if st.used[k] + e[k] > limits[k]:
                return k, st.n, st.used
        st.used = {k: v + e[k] for k, v in st.used.items()}
        st.n += 1
        st.streak = 0 if not e["failure"] else st.streak + 1 if e["failure"] == st.last else 1
        st.last = e["failure"]
    return "ready", st.n, st.used
