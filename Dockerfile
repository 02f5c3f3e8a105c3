FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && useradd --create-home --uid 10001 headwire \
    && install -d -o headwire /data

USER 10001
ENV HOME=/home/headwire NUMBA_CACHE_DIR=/home/headwire/.cache/numba
WORKDIR /data

# The spaCy model and Numba's compiled code go into the image, so that a container starts quickly
# and needs no download.
RUN python -c "from newstext.model import locate_model; locate_model()" \
    && headwire demo --once

EXPOSE 8080
ENTRYPOINT ["headwire"]
CMD ["run"]
