FROM python:3.11-slim AS build
RUN python -m venv /opt/burstein
WORKDIR /source
COPY requirements.lock .
RUN /opt/burstein/bin/pip install --no-cache-dir --requirement requirements.lock
COPY . .
RUN /opt/burstein/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
# Fonts for the names in PDFs that the shipped DejaVu Sans cannot write.
RUN apt-get update && apt-get install -y --no-install-recommends fonts-noto-core fonts-wqy-microhei \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --create-home burstein && install -d -o burstein -g burstein -m 700 /data
COPY --from=build /opt/burstein /opt/burstein
ENV PATH=/opt/burstein/bin:$PATH BURSTEIN_DATA=/data PYTHONUNBUFFERED=1
USER burstein
WORKDIR /home/burstein
VOLUME /data
EXPOSE 8000
CMD ["burstein", "serve", "--host", "0.0.0.0", "--port", "8000"]
